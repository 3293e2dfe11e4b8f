#include "model/document/SceneTreeModel.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Values.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/common/Theme.h"
#include "widgets/tree/RowDelegate.h"
#include "widgets/tree/TreePanel.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QShortcut>
#include <QSignalSpy>
#include <QTreeView>

#include <random>

namespace tree_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using document::SceneTreeModel;

namespace {

struct Rig {
    explicit Rig(const Scene &scene) : document(catalog(), scene)
    {
        panel.show();
        panel.activateWindow();
        if (!QTest::qWaitForWindowActive(&panel, patience))
            qFatal("The panel did not become active");
    }

    QModelIndex row(const QString &node) const { return model.indexOf(NodeId(node)); }
    bool shows(const QModelIndex &index) const { return !view.visualRect(index).isEmpty(); }
    void click(const QModelIndex &index, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
    }

    document::Document document;
    document::Workspace workspace{document};
    tree::TreePanel panel{workspace};
    QTreeView &view = *panel.findChild<QTreeView *>();
    QLineEdit &filter = *panel.findChild<QLineEdit *>();
    SceneTreeModel &model = *panel.findChild<SceneTreeModel *>();
};

/// "a(b c)", with * after a keyed row and ~ after a captured one.
QString outline(const QAbstractItemModel &model, const QModelIndex &parent = {}, bool onlyNodes = false)
{
    QStringList rows;
    for (int at = 0; at < model.rowCount(parent); ++at) {
        const QModelIndex index = model.index(at, 0, parent);
        const document::TreeRow &row = SceneTreeModel::rowAt(index);
        if (onlyNodes && row.kind != document::RowKind::Node)
            continue;
        const QString marks = onlyNodes ? QString() : QString(row.keyed ? "*" : "") + (row.captured ? "~" : "");
        const QString below = outline(model, index, onlyNodes);
        rows << index.data().toString() + marks + (below.isEmpty() ? QString() : '(' + below + ')');
    }
    return rows.join(' ');
}

QString outline(const Scene &scene, int parent = Scene::noNode)
{
    QStringList rows;
    for (const int child : scene.childrenOf(parent))
        rows << scene.node(child).name +
                    (scene.childrenOf(child).empty() ? QString() : '(' + outline(scene, child) + ')');
    return rows.join(' ');
}

/// Adds, removes, reparents, reorders and retypes some nodes at once.
Scene scrambled(const Scene &scene, std::mt19937 &random, int &nextId)
{
    std::vector<Node> nodes;
    for (const NodePtr &node : scene.nodes()) {
        if (random() % 6 != 0)
            nodes.push_back(*node);
    }
    for (auto added = random() % 4; added > 0; --added)
        nodes.push_back(makeNode(QString("n%1").arg(nextId++), "joint"));
    if (random() % 2 == 0)
        std::ranges::shuffle(nodes, random);
    std::set<NodeId> earlier;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        Node &node = nodes[at];
        if (!earlier.contains(node.parent) || random() % 5 == 0)
            node.parent = at == 0 || random() % 4 == 0 ? NodeId() : nodes[random() % at].id;
        if (random() % 8 == 0)
            node.type = random() % 2 == 0 ? "group" : "joint";
        if (random() % 4 == 0)
            node.values = {{"joint", QString("gimbal")}, {"axes", QString(random() % 2 == 0 ? "x" : "yz")}};
        earlier.insert(node.id);
    }
    return *scene.withNodes({nodes.begin(), nodes.end()});
}

} // namespace

class TreeTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { common::applyTheme(); }

    void listsChannelsOnlyWhenAsked()
    {
        Rig rig(legScene());
        QCOMPARE(outline(rig.model), "figure~(hip~(thigh~(shin~)))");
        rig.click(rig.row("shin"));
        const QPoint button = tree::RowDelegate::channelsRect(rig.view.visualRect(rig.row("shin"))).center();
        QTest::mouseClick(rig.view.viewport(), Qt::LeftButton, {}, button);
        QVERIFY(rig.shows(rig.model.indexOf(channel("shin", "rotation.x"))));
        QTest::mouseClick(rig.view.viewport(), Qt::LeftButton, {}, button);
        QCOMPARE(outline(rig.model), "figure~(hip~(thigh~(shin~)))");
    }

    void listsChannelsBeforeChildrenWithMarks()
    {
        Rig rig(legScene());
        rig.panel.toggleChannels({NodeId("hip"), NodeId("thigh"), NodeId("shin")});
        QCOMPARE(outline(rig.model, rig.row("hip")), "Translation X~ thigh~(Rotation~(X~ Y~ Z~) shin~(Rotation X~))");
        rig.workspace.keyChannels({channel("thigh", "rotation.y"), channel("shin", "rotation.z")});
        QCOMPARE(outline(rig.model, rig.row("hip")),
                 "Translation X~ thigh*~(Rotation*~(X~ Y*~ Z~) shin*~(Rotation*~(X~ Z*)))");
        rig.document.undoStack().undo();
        QCOMPARE(outline(rig.model, rig.row("thigh")), "Rotation~(X~ Y~ Z~) shin~(Rotation X~)");
    }

    void followsRandomEditsAndUndoWithoutReset()
    {
        Rig rig({});
        const QAbstractItemModelTester tester(&rig.model);
        const QSignalSpy resets(&rig.model, &QAbstractItemModel::modelReset);
        std::mt19937 random(7);
        int nextId = 0;
        for (int step = 0; step < 150; ++step) {
            const Scene before = rig.document.scene();
            QHash<NodeId, QPersistentModelIndex> rows;
            for (const NodePtr &node : before.nodes())
                rows.insert(node->id, rig.model.indexOf(node->id));
            if (before.nodeCount() > 1)
                rig.workspace.setSelection({{before.node(0).id, before.node(before.nodeCount() - 1).id}});
            std::vector<NodeId> selected = rig.workspace.selection().nodes;
            if (step % 4 == 3)
                rig.document.undoStack().undo();
            else
                rig.document.apply("Scramble", scrambled(before, random, nextId));

            const Scene &after = rig.document.scene();
            QCOMPARE(outline(rig.model, {}, true), outline(after));
            QCOMPARE(outline(rig.model), outline(SceneTreeModel(rig.document)));
            for (const NodeId &id : rows.keys())
                QVERIFY(rows[id] == rig.model.indexOf(id));
            std::erase_if(selected, [&](const NodeId &id) { return !after.find(id); });
            QVERIFY(rig.workspace.selection().nodes == selected);
            QCOMPARE(rig.view.selectionModel()->selectedIndexes().size(), std::ssize(selected));
        }
        rig.document.reset(legScene(), {}, "leg");
        QCOMPARE(outline(rig.model, {}, true), "figure(hip(thigh(shin)))");
        QVERIFY(rig.shows(rig.row("shin")));
        QCOMPARE(resets.count(), 0);
    }

    void largeScenesTakeFewSignals()
    {
        std::vector<NodePtr> nodes;
        nodes.reserve(10'000);
        for (int at = 0; at < 10'000; ++at)
            nodes.emplace_back(makeNode(QString::number(at)));
        Rig rig({});
        const QSignalSpy inserts(&rig.model, &QAbstractItemModel::rowsInserted);
        const QSignalSpy moves(&rig.model, &QAbstractItemModel::rowsMoved);
        const QSignalSpy removals(&rig.model, &QAbstractItemModel::rowsRemoved);
        const QSignalSpy changes(&rig.model, &QAbstractItemModel::dataChanged);
        rig.document.apply("Add", *Scene().withNodes(nodes));
        std::ranges::rotate(nodes, nodes.begin() + 1);
        rig.document.apply("Reorder", *Scene().withNodes(nodes));
        QCOMPARE(rig.row("0").row(), 9999);
        rig.document.apply("Rename", edit::rename(rig.document.scene(), NodeId("5000"), "middle"));
        rig.document.apply("Clear", {});
        for (const QSignalSpy *spy : {&inserts, &moves, &removals, &changes})
            QCOMPARE(spy->count(), 1);
        rig.document.undoStack().undo();
        rig.filter.setText("middle");
        QVERIFY(rig.shows(rig.row("5000")) && !rig.shows(rig.row("5001")));
    }

    void clicksSelectNodesAndChannels()
    {
        Rig rig(legScene());
        const document::Selection &selection = rig.workspace.selection();
        rig.click(rig.row("shin"));
        rig.click(rig.row("hip"), Qt::ControlModifier);
        QVERIFY(selection.nodes == std::vector({NodeId("shin"), NodeId("hip")}) && selection.channels.empty());
        rig.panel.toggleChannels({NodeId("thigh")});
        const QModelIndex y = rig.model.indexOf(channel("thigh", "rotation.y"));
        rig.click(y.parent());
        QCOMPARE(selection.current().text(), "thigh");
        QCOMPARE(std::ssize(selection.channels), 3);
        rig.view.expand(y.parent());
        rig.click(y);
        QVERIFY(selection.channels == std::vector{channel("thigh", "rotation.y")});
    }

    void revealsWhatIsPickedElsewhere()
    {
        Rig rig(legScene());
        rig.view.collapseAll();
        rig.workspace.setSelection({{NodeId("thigh")}});
        QCOMPARE(rig.view.selectionModel()->selectedIndexes(), {rig.row("thigh")});
        QVERIFY(rig.shows(rig.row("thigh")) && !rig.shows(rig.row("shin")));
        rig.workspace.setSelection({{NodeId("figure")}});
        QVERIFY(!rig.shows(rig.row("thigh")));

        rig.panel.toggleChannels({NodeId("shin")});
        rig.workspace.setSelection({.channels = {channel("shin", "rotation.x")}});
        const QModelIndex x = rig.model.indexOf(channel("shin", "rotation.x"));
        QCOMPARE(rig.view.selectionModel()->selectedIndexes(), {x});
        QVERIFY(rig.shows(x));
    }

    void filtersAndRestoresExpansion()
    {
        Rig rig(legScene());
        rig.view.collapse(rig.row("hip"));
        rig.panel.focusFilter();
        QTest::keyClicks(&rig.filter, "SHIN");
        QVERIFY(rig.shows(rig.row("shin")) && rig.shows(rig.row("figure")));
        rig.filter.setText("shín");
        QVERIFY(rig.shows(rig.row("shin")));
        QVERIFY(!rig.shows(rig.model.indexOf(channel("hip", "translation.x"))));
        rig.filter.setText("thigh z");
        QVERIFY(rig.shows(rig.model.indexOf(channel("thigh", "rotation.z"))));
        QVERIFY(!rig.shows(rig.model.indexOf(channel("thigh", "rotation.x"))) && !rig.shows(rig.row("shin")));
        rig.document.apply("Rename", edit::rename(rig.document.scene(), NodeId("shin"), "thigh z"));
        QVERIFY(rig.shows(rig.row("shin")));
        QTest::keyClick(&rig.filter, Qt::Key_Escape);
        QVERIFY(rig.view.isExpanded(rig.row("figure")) && !rig.view.isExpanded(rig.row("hip")));
        QVERIFY(rig.shows(rig.model.index(0, 0, rig.row("figure"))));
    }

    void renamesInPlace()
    {
        Rig rig(legScene());
        rig.click(rig.row("hip"));
        QTest::keyClick(&rig.view, Qt::Key_F2);
        QTest::failOnWarning("edit: editing failed");
        rig.panel.renameCurrent();
        QTest::keyClicks(QApplication::focusWidget(), "<b>pelvis");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        COMPARE_SOON(rig.document.scene().find(NodeId("hip"))->name, "<b>pelvis");
        QVERIFY(!rig.model.setData(rig.row("hip"), " "));
        rig.document.undoStack().undo();
        QVERIFY(rig.document.scene() == legScene());
    }

    void leavesShortcutsToTheWindow()
    {
        Rig rig(legScene());
        QVERIFY(rig.view.hasFocus());
        rig.click(rig.row("hip"));
        QTest::keyClick(&rig.view, Qt::Key_F);
        QCOMPARE(rig.workspace.selection().current().text(), "hip");
        for (const Qt::Key key : {Qt::Key_K, Qt::Key_F, Qt::Key_Space, Qt::Key_Left, Qt::Key_Right}) {
            const QShortcut shortcut(key, &rig.panel);
            const QSignalSpy fired(&shortcut, &QShortcut::activated);
            QTest::keyClick(&rig.view, key);
            QCOMPARE(fired.count(), 1);
        }
    }
};

QTEST_MAIN(TreeTest)

} // namespace tree_test

#include "TreeTest.moc"
