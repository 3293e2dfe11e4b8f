#include "model/document/Problems.h"
#include "model/document/Simulator.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/simulation/Simulations.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

namespace background_test {

using namespace marey;
using namespace marey::document;
using namespace marey::scene;
using namespace marey::test;

/// The threads that follow a document, with no window, so that TSan can watch them.
class BackgroundTest : public QObject
{
    Q_OBJECT

private slots:
    void aHarriedSimulatorEndsWhereAColdOneDoes()
    {
        const auto fountain = [](double spread) {
            return makeScene({makeNode("fountain", "particles", {}, {{"spread", spread}, {"period", 0.0005}})});
        };
        Simulator simulator(catalog());
        for (int round = 0; round < 40; ++round) {
            simulator.request(fountain(10 + round % 3), 0.1 * (round * 7 % 30));
            for (const eval::SystemState &shown : simulator.status(std::chrono::milliseconds(round % 4)).states)
                QVERIFY(!shown.state || shown.state->particles().size() <= 6001);
        }
        simulator.request(fountain(30), 2);
        VERIFY_SOON(!simulator.status().pending);

        eval::Simulations cold(catalog(), {.threads = 1});
        cold.setScene(fountain(30));
        Progress progress;
        const auto expected = cold.at(2, progress)->front().state->particles();
        QVERIFY(expected.size() > 3990);
        QVERIFY(std::ranges::equal(simulator.status().states.at(0).state->particles(), expected, {},
                                   &plugin::Particle::position, &plugin::Particle::position));
    }

    void aCheckFollowsTheLastOfManyEdits()
    {
        const QTemporaryDir folder;
        Progress progress;
        const Scene walk =
            *io::readScene(writeFile(folder.filePath("walk.bvh"), SmplClip().bvh()), catalog(), {}, progress);
        Document document(catalog(), walk);
        Workspace workspace(document);
        Problems &problems = Problems::of(workspace);
        problems.setOpen(true);
        for (int millimetres = 5; millimetres <= 60; millimetres += 5) {
            document.apply("Sink", edit::setValue(walk, catalog(), walk.node(0).id, "translation",
                                                  Vec3{0, -0.001 * millimetres, 0}));
            QTest::qWait(millimetres);
            workspace.setFrameNumber(millimetres);
            workspace.drawables();
        }
        VERIFY_SOON(problems.isUpToDate());
        VERIFY_NEAR(problems.report().summary(eval::FaultKind::Penetration).size, 60, 1);
    }
};

QTEST_GUILESS_MAIN(BackgroundTest)

} // namespace background_test

#include "BackgroundTest.moc"
