#include "app/gui/Panels.h"
#include "app/gui/files/Examples.h"
#include "app/gui/files/Opener.h"
#include "tests/app/gui/Monkey.h"
#include "tests/support/Humans.h"

namespace random_input_test {

using namespace marey;
using namespace marey::test;

namespace {

int fromEnvironment(const char *name, int usual)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

} // namespace

/// MAREY_TEST_SEED and MAREY_TEST_STEPS choose another run, and MAREY_TEST_TRACE prints each step before it is taken.
class RandomInputTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void theSceneStaysSoundAndUndoRestoresIt_data()
    {
        QTest::addColumn<QString>("example");
        QTest::newRow("capture") << QString();
        for (const char *example : {"bouncing-ball", "robot-arm", "walker"})
            QTest::newRow(example) << QString(":/examples/%1.anim").arg(example);
    }

    void theSceneStaysSoundAndUndoRestoresIt()
    {
        QFETCH(const QString, example);
        Driver app;
        app.window().resize(1200, 720);
        app.window().panels().resetLayout();
        if (example.isEmpty()) {
            app.open(writeFile(app.path("take.bvh"), Human().bvh()));
            app.window().panels().showProblems();
        } else {
            app.window().opener().openExample({"Example", example});
            app.settle();
        }
        app.window().session().playback.goToStart();
        const scene::Scene opened = app.scene();
        QVERIFY(opened.nodeCount() > 0);

        Monkey monkey(app, fromEnvironment("MAREY_TEST_SEED", 1) * 0x10000U + qChecksum(example.toUtf8()));
        const auto after = [&](const QString &fault) {
            const QStringList &all = monkey.history();
            return (fault + ", after:\n" + all.last(std::min<qsizetype>(all.size(), 12)).join('\n')).toUtf8();
        };
        QUndoStack &steps = app.document().undoStack();
        int edits = 0;
        for (int step = fromEnvironment("MAREY_TEST_STEPS", 60); step > 0 && !QTest::currentTestFailed(); --step) {
            // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the document may go on to another scene.
            const scene::Scene before = app.scene();
            monkey.step();
            QVERIFY2(app.scene() == app.document().committedScene(), after("A drag has not ended"));
            for (const NodeId &id : app.workspace().selection().nodes)
                QVERIFY2(app.scene().find(id), after("What is selected is gone"));
            if (app.scene() == before)
                continue;
            ++edits;
            const QString fault = whyUnsound(app);
            QVERIFY2(fault.isEmpty(), after(fault));
        }
        QVERIFY(edits > 0);

        const scene::Scene last = app.scene();
        const int count = steps.index();
        steps.setIndex(0);
        app.settle();
        QVERIFY(app.scene() == opened);
        steps.setIndex(count);
        app.settle();
        QVERIFY(app.scene() == last);
    }
};

QTEST_MAIN(RandomInputTest)

} // namespace random_input_test

#include "RandomInputTest.moc"
