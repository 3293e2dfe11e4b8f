#include "model/document/Workspace.h"
#include "model/edit/Timing.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Reparent.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/eval/Frame.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

#include <random>

namespace random_edits_test {

using namespace marey;
using namespace marey::edit;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// Makes edits of any kind to any node, whether or not they make sense there.
class Monkey
{
public:
    explicit Monkey(unsigned seed) : m_random(seed) {}

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    /// Often zero or one, where degenerate cases lie.
    double number() { return below(3) == 0 ? below(2) : below(6001) / 1000.0 - 2; }

    Result<Scene> edit(const Scene &scene)
    {
        if (scene.nodeCount() == 0 || below(8) == 0)
            return add(scene);
        const Node &node = scene.node(below(scene.nodeCount()));
        const NodeKind &kind = catalog().kindOf(node);
        const NodeId other = scene.node(below(scene.nodeCount())).id;
        const double time = std::abs(number());
        switch (below(12)) {
        case 0:
            return deleteNodes(scene, catalog(), {node.id});
        case 1:
            return scene.nodeCount() < 120 ? sceneOf(duplicateNodes(scene, catalog(), {node.id})) : scene;
        case 2:
            return reparent(scene, catalog(), {node.id}, {other}, time);
        case 3:
        case 4:
            return setKey(scene, catalog(), {node.id, kind.channels()[below(kind.channels().size())].name}, time,
                          number());
        case 5:
            return editPath(scene, node.id);
        case 6:
            return editMotion(scene);
        default:
            return setAny(scene, ofType(scene, below(2) == 0 ? "character" : node.type), other);
        }
    }

private:
    static Result<Scene> sceneOf(const auto &edited) { return edited ? Result<Scene>(edited->scene) : edited.error(); }

    Vec3 vector() { return {number(), number(), number()}; }

    /// Failing that, any node.
    const Node &ofType(const Scene &scene, const QString &type)
    {
        const int start = below(scene.nodeCount());
        for (int step = 0; step < scene.nodeCount(); ++step) {
            if (const Node &node = scene.node((start + step) % scene.nodeCount()); node.type == type)
                return node;
        }
        return scene.node(start);
    }

    Result<Scene> add(const Scene &scene)
    {
        switch (scene.nodeCount() < 120 ? below(8) : 3) {
        case 0:
            return sceneOf(addWalker(scene, catalog()));
        case 1:
            return sceneOf(merge(scene, catalog(), legScene()));
        case 2:
            return sceneOf(addPath(scene, catalog(), "path", {{0, vector()}, {1, vector()}, {3, vector()}}));
        default:
            return sceneOf(addNode(scene, makeNode("node", catalog().kinds()[below(catalog().kinds().size())].type())));
        }
    }

    Result<Scene> setAny(const Scene &scene, const Node &node, const NodeId &other)
    {
        const std::vector<PropertySpec> &properties = catalog().kindOf(node).properties();
        const PropertySpec &spec = properties[below(properties.size())];
        Value value = node.value(spec);
        if (spec.type == PropertyType::Bool)
            value = below(2) == 0;
        else if (spec.type == PropertyType::Choice)
            value = spec.choices[below(spec.choices.size())];
        else if (spec.type == PropertyType::Reference)
            value = (spec.choices.isEmpty() ? other : ofType(scene, spec.choices.front()).id).text();
        else if (componentCount(spec.type) > 0)
            value = withComponent(value, below(componentCount(spec.type)), number());
        return spec.hidden || !whyInvalid(spec, value).isEmpty() ? scene
                                                                 : setValue(scene, catalog(), node.id, spec.key, value);
    }

    Result<Scene> editPath(const Scene &scene, const NodeId &follower)
    {
        const NodeId path = ofType(scene, "path").id;
        const int point = below(3);
        switch (below(6)) {
        case 0:
            return deletePoint(scene, catalog(), path, point);
        case 1:
            return movePoint(scene, catalog(), path, point, vector());
        case 2:
            return stopAtPoint(scene, catalog(), path, point);
        case 3:
            return setConstantSpeed(scene, catalog(), path);
        default:
            return followPath(scene, catalog(), {follower, ofType(scene, "character").id}, path);
        }
    }

    Result<Scene> editMotion(const Scene &scene)
    {
        const NodeId character = ofType(scene, "character").id;
        switch (below(7)) {
        case 0:
            return duplicateStrip(scene, catalog(), character, 0);
        case 1:
            return removeStrip(scene, character, below(2));
        case 2:
            return mirrorMotion(scene, catalog(), character);
        case 3:
            return resample(scene, catalog(), 10 + below(50));
        case 4:
            return trim(scene, catalog(), {below(10), 20 + below(60)});
        case 5:
            return replaceMotion(scene, catalog(), character, legScene());
        default:
            return sceneOf(setLength(scene, catalog(), 1 + below(6)));
        }
    }

    std::mt19937 m_random;
};

Result<Scene> reopened(const Scene &scene, const QString &path)
{
    Progress progress;
    const Result<> written = io::writeScene(scene, catalog(), path, progress);
    return written ? io::readScene(path, catalog(), {}, progress) : written.error();
}

} // namespace

class RandomEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void thousandsOfEditsAreAllUndone_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void thousandsOfEditsAreAllUndone()
    {
        QFETCH(const int, seed);
        Monkey monkey(seed);
        const QTemporaryDir folder;
        const Scene first = merge(legScene(), catalog(), ballScene())->scene;
        document::Document document(catalog(), first);
        document::Workspace workspace(document);
        eval::DrawableCollector collector(catalog());
        int compared = 0;
        for (int step = 0; step < 2000; ++step) {
            if (const Result<Scene> edited = monkey.edit(document.scene()))
                document.apply("Edit", *edited);
            workspace.setTime(monkey.number());
            const eval::Frame &shown = workspace.frame();
            collector.collect(shown);
            if (step % 50 != 0)
                continue;

            // What the window has built up, edit by edit, is what a file gives from cold.
            const Result<Scene> saved = reopened(document.scene(), folder.filePath("scene.anim"));
            VERIFY_OK(saved);
            // A walker that has lost its joints is given new ones when it is read.
            if (saved->nodeCount() > document.scene().nodeCount())
                continue;
            ++compared;
            const eval::CompiledScene compiled(*saved, catalog());
            eval::Frame cold;
            cold.evaluate(compiled, workspace.time());
            for (int node = 0; node < document.scene().nodeCount(); ++node) {
                const Node &edited = document.scene().node(node);
                QVERIFY2(cold.world(saved->indexOf(edited.id)).matrix() == shown.world(node).matrix(),
                         qPrintable(QString("%1 at step %2").arg(edited.name).arg(step)));
            }
        }

        QVERIFY(compared >= 10);
        const Scene last = document.scene();
        QUndoStack &stack = document.undoStack();
        QVERIFY(stack.count() > 800);
        stack.setIndex(0);
        QVERIFY(document.scene() == first);
        stack.setIndex(stack.count());
        QVERIFY(document.scene() == last);
    }
};

QTEST_GUILESS_MAIN(RandomEditsTest)

} // namespace random_edits_test

#include "RandomEditsTest.moc"
