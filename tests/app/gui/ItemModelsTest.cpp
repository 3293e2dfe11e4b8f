#include "app/gui/Panels.h"
#include "model/document/Problems.h"
#include "tests/app/gui/Driver.h"
#include "tests/support/Humans.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QListWidget>
#include <QTableView>
#include <QTreeView>
#include <QTreeWidget>

namespace item_models_test {

using namespace marey;
using namespace marey::test;

namespace {

/// Asks each model in the window about what is not there, and leaves a tester watching it.
void examineModels(const Driver &app)
{
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the document may go on to another scene.
    const scene::Scene before = app.scene();
    for (const QAbstractItemView *view : app.window().findChildren<QAbstractItemView *>()) {
        // Its model is Qt's own.
        if (qobject_cast<const QListWidget *>(view) || qobject_cast<const QTreeWidget *>(view) ||
            qobject_cast<const QHeaderView *>(view))
            continue;
        QAbstractItemModel *model = view->model();
        for (int role = Qt::DisplayRole; role <= Qt::InitialSortOrderRole; ++role) {
            QVERIFY(!model->data({}, role).isValid());
            QVERIFY(!model->setData({}, "1", role));
            for (const int section : {-1, model->columnCount()})
                model->headerData(section, Qt::Horizontal, role);
        }
        QVERIFY(!model->flags({}).testFlag(Qt::ItemIsEditable));
        if (!model->findChild<QAbstractItemModelTester *>())
            new QAbstractItemModelTester(model, model);
    }
    QVERIFY(app.scene() == before);
}

} // namespace

class ItemModelsTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void everyModelKeepsQtsRules()
    {
        Driver app;
        app.open(writeFile(app.path("take.bvh"), Human().bvh()));
        app.window().session().playback.setPlaying(false);
        app.window().panels().showProblems();
        const QAbstractItemModel &findings = *app.find<QTreeView>("findings").model();
        VERIFY_SOON(findings.rowCount() > 0);
        examineModels(app);

        app.expectDialog([](QDialog &dialog) { dialog.accept(); });
        app.choose("Add Circle");
        QAbstractItemModel &points = *app.find<QTableView>("points").model();
        QVERIFY(points.rowCount() > 1);
        examineModels(app);

        // The testers watch the rows change, go and come back.
        QVERIFY(points.setData(points.index(1, 2), "0.5"));
        app.document().undoStack().setIndex(0);
        VERIFY_SOON(document::Problems::of(app.workspace()).isUpToDate());
        QVERIFY(findings.rowCount() > 0);
        app.document().reset({}, {}, "Empty");
        QCOMPARE(findings.rowCount(), 0);
    }
};

QTEST_MAIN(ItemModelsTest)

} // namespace item_models_test

#include "ItemModelsTest.moc"
