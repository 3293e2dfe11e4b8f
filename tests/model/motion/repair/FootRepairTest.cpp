#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/scene/Capture.h"
#include "model/scene/Contacts.h"
#include "tests/model/motion/repair/Seeder.h"
#include "tests/support/Scenes.h"

namespace foot_repair_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

class FootRepairTest : public QObject
{
    Q_OBJECT

    static void verifyPlanted(const Scene &scene)
    {
        const Footing feet(scene);
        VERIFY_NEAR(feet.slide(), 0, 0.002);
        VERIFY_NEAR(std::ranges::min(feet.lowest), 0, 0.005);
        VERIFY_NEAR(std::ranges::max(feet.lowest), 0, 0.01);
        QCOMPARE(faultsOf(scene), "");
    }

private slots:
    void contactsAreWhereTheFootStands()
    {
        for (const double fps : {20.0, 120.0}) {
            std::vector<Contact> left = checked(made({.fps = fps})).contacts;
            std::erase_if(left, [](const Contact &contact) { return contact.side != 0; });
            QCOMPARE(left.size(), 5U);
            for (int step = 0; step < 4; ++step) {
                VERIFY_NEAR(left[step].from, step * SmplClip::period, 0.05);
                VERIFY_NEAR(left[step].to, (step + 0.62) * SmplClip::period, 0.05);
            }
        }
    }

    void skatingFeetAreLocked()
    {
        for (const double fps : {20.0, 30.0, 120.0}) {
            const Scene skating = made({.fps = fps, .skate = 0.2});
            VERIFY_NEAR(Footing(skating).slide(), 0.2, 0.02);
            VERIFY_NEAR(checked(skating).summary(Kind::Slide).size, 200 * 0.62 * SmplClip::period, 20);
            verifyPlanted(fixed(skating));
            VERIFY_NEAR(meanDistance(posesOf(fixed(skating)), posesOf(skating)), 0, 0.03);

            const Scene running = made({.action = SmplClip::Runs, .fps = fps, .skate = 0.3});
            QVERIFY(checked(running).summary(Kind::Slide).count >= 10);
            QCOMPARE(faultsOf(fixed(running)), "");
            VERIFY_NEAR(std::ranges::max(Footing(fixed(running)).lowest), std::ranges::max(Footing(running).lowest),
                        0.01);

            verifyPlanted(fixed(made({.action = SmplClip::Spins, .fps = fps, .seconds = 3, .skate = 0.05})));
        }
    }

    void noiseDoesNotBreakUpContactsAtALowRate()
    {
        for (const double noise : {0.3, 0.5, 0.7}) {
            const Scene skating = made({.fps = 20, .skate = 0.4, .noise = noise});
            // The take's ends cut two more short.
            const auto isWhole = [](const Contact &contact) { return contact.from > 0 && contact.to < 5 - sameTime; };
            QCOMPARE(std::ranges::count_if(checked(skating).contacts, isWhole),
                     std::ranges::count_if(checked(made({.fps = 20})).contacts, isWhole));
            VERIFY_NEAR(Footing(fixed(skating, {}, {.maxMove = 0.25})).slide(), 0, 0.01);
        }
    }

    void aLoneFootThatSkidsIsStillDown()
    {
        const Change skid = adding({0, maxFrames}, [](int frame) { return 0.07 * std::clamp(frame - 28, 0, 2); });
        const Scene skidding = changed(made({.fps = 20}), "pelvis", "translation.x", skid);
        QVERIFY(checked(skidding).summary(Kind::Slide).size > 100);
        VERIFY_NEAR(Footing(fixed(skidding)).slide(), 0, 0.002);
    }

    void aFootThatSkatesThroughItsStanceIsStillDown()
    {
        const Scene walk = made({.fps = 120});
        for (int start = 120; start < 190; start += 10) {
            const Change skate =
                adding({0, maxFrames}, [=](int frame) { return std::clamp(frame - start, 0, 30) / 120.0; });
            const Scene skating = changed(walk, "pelvis", "translation.x", skate);
            QVERIFY2(checked(skating).summary(Kind::Slide).size > 110, qPrintable(QString::number(start)));
            VERIFY_NEAR(Footing(fixed(skating, {}, {.maxMove = 0.25})).slide(), 0, 0.002);
        }
    }

    void aTiltedFloorIsLevelled()
    {
        const Scene clean = made({.fps = 30});
        Node character = clean.node(0);
        character.values["rotation"] = Vec3{1.5, 40, 0};
        character.values["translation"] = Vec3{2, 0.02, 0};
        character.values["scale"] = Vec3{0.8, 0.8, 0.8};
        const Scene tilted = clean.withNode(character);
        QVERIFY(checked(tilted).summary(Kind::Penetration).size > 60);
        const Scene mended = fixed(tilted);
        verifyPlanted(mended);
        QVERIFY(mended.node(0) == character);
        QVERIFY(mended.clips()[0]->tracks.at("left_shoulder") == clean.clips()[0]->tracks.at("left_shoulder"));
        QCOMPARE(checked(clean, {.floor = -0.05}).summary(Kind::Floating).count, 2);
        VERIFY_NEAR(std::ranges::min(Footing(fixed(clean, {}, {.floor = -0.05})).lowest), -0.05, 0.003);
    }

    void aRealWalkIsPlanted()
    {
        REQUIRE_TEST_DATA();
        const Scene walk = load(capture("08_01.amc"));
        VERIFY_NEAR(Footing(walk).slide(), 0.138, 0.001);
        const Scene mended = fixed(walk);
        for (const char *extension : {"amc", "bvh"})
            verifyPlanted(throughFile(mended, extension));
        QCOMPARE(mended.clips()[0]->tracks.at("lfoot").channels().size(), 2);
        Progress progress;
        const Scene levelled =
            edit::applyTool(walk, catalog(), idOf(walk), edit::RepairTool::LevelAndGround, {}, {}, progress)->scene;
        VERIFY_NEAR(meanDistance(posesOf(mended), posesOf(levelled)), 0, 0.03);
    }

    void noiseDoesNotHideTheLastStep()
    {
        REQUIRE_TEST_DATA();
        std::mt19937 random(3);
        std::normal_distribution<double> normal;
        const Change noise = adding({0, maxFrames}, [&](int) { return normal(random); });
        std::vector<double> slides(5);
        for (double &slide : slides)
            slide = Footing(fixed(changed(load(capture("08_01.amc")), {}, "rotation", noise))).slide();
        VERIFY_NEAR(animation::quantile(slides, 0.5), 0, 0.002);
    }

    void aBodyThatGlidesIsNotClean()
    {
        for (const double fps : {20.0, 120.0}) {
            const Scene gliding = made({.fps = fps, .skate = 1.5});
            QVERIFY(checked(gliding).summary(Kind::Slide).count >= 8);
            VERIFY_NEAR(checked(gliding, {.floor = -0.06}).summary(Kind::Floating).size, 60, 5);
            QCOMPARE(faultsOf(gliding, {.floor = -1}), "");
            const Scene mended = fixed(gliding, {}, {.maxMove = 10});
            QCOMPARE(faultsOf(mended), "");
            const Scene oneStep = fixed(gliding, {{Kind::Slide}, FrameRange{0, gliding.timing().frameAt(1)}});
            VERIFY_NEAR((posesOf(oneStep).back()[0] - posesOf(gliding).back()[0]).norm(), 0, 1e-6);
            // It walks more slowly, and does not lunge to keep up.
            for (const animation::Positions &pose : posesOf(mended))
                VERIFY_NEAR(pose[0].y(), 0.88, 0.08);
        }
    }

    void keysStayAndDuplicatesAreLeftAlone()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        const ChannelRef sink{skating.node(1).id, "translation.y"};
        const Scene keyed = edit::setCurve(skating, sink, makeCurve({{1, 0}, {2, -0.06}, {3, 0}}));
        QVERIFY(checked(keyed).summary(Kind::Penetration).size > 55);
        const Scene both = edit::duplicateNodes(keyed, catalog(), {idOf(keyed)})->scene;
        const Scene mended = fixed(both);
        verifyPlanted(mended);
        QVERIFY(mended.node(1).curves == keyed.node(1).curves);
        QVERIFY(mended.clip(mended.node(mended.subtreeEnd(0)).strips[0].clip) == keyed.clips()[0]);
    }

    void curvesAndSeveralStripsBecomeSamples()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        Scene curved = skating;
        for (int index = 1; index < skating.nodeCount(); ++index) {
            for (const auto &[name, samples] :
                 samplesOf(skating.clips()[0]->tracks.at(jointKey(skating.node(index))))) {
                Curve curve;
                for (int frame = 0; frame < std::ssize(*samples); ++frame)
                    curve.keys.push_back({frame / 30.0, (*samples)[frame]});
                curved = edit::setCurve(curved, {skating.node(index).id, name}, curve);
            }
        }
        Clip empty = *skating.clips()[0];
        empty.tracks.clear();
        Node stripless = skating.node(0);
        stripless.strips.clear();
        Node split = skating.node(0);
        split.strips = {{.clip = empty.id, .lastFrame = 60}, {.clip = empty.id, .start = 2, .firstFrame = 60}};
        for (const Scene &scene : {curved.withClip(empty), curved.withNode(stripless), skating.withNode(split)}) {
            Progress progress;
            const Result<edit::Repaired> mended = edit::repair(scene, catalog(), idOf(scene), {}, {}, progress);
            VERIFY_OK(mended);
            QCOMPARE(mended.warnings().size(), 1U);
            VERIFY_NEAR(meanDistance(posesOf(mended->scene), posesOf(fixed(skating))), 0, 1e-5);
        }
    }

    void aClipWithNoContactsOfItsOwnIsStillChecked()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        Clip first = *skating.clips()[0];
        first.id = ClipId("first");
        first.contacts = std::vector<Contact>();
        Node character = skating.node(0);
        character.strips = {{.clip = first.id, .lastFrame = 75},
                            {.clip = skating.clips()[0]->id, .start = 2.5, .firstFrame = 75}};
        const Scene both = skating.withClip(first).withNode(character);
        for (const Scene &scene : {both, *edit::mergeStrips(both, catalog(), idOf(both))}) {
            const std::vector<eval::Finding> slides = checked(scene).findings;
            QVERIFY(slides.size() >= 4);
            QVERIFY(std::ranges::min(slides, {}, [](const eval::Finding &slide) {
                        return slide.frames.first;
                    }).frames.first >= 75);
        }
    }

    void theBalanceDisplayGoesByTheContacts()
    {
        // A metre up, where no floor says which foot is down.
        const Scene walk =
            changed(made({.fps = 30}), "pelvis", "translation.y", adding({0, maxFrames}, [](int) { return 1; }));
        const auto outline = [](const Scene &scene, double time) {
            const eval::CompiledScene compiled(edit::setValue(scene, catalog(), idOf(scene), "show.balance", true),
                                               catalog());
            eval::Frame frame;
            frame.evaluate(compiled, time);
            eval::DrawableCollector collector(catalog());
            Eigen::AlignedBox3d box;
            for (const eval::Line &line : collector.collect(frame).lines) {
                if (line.node == 0 && line.from.y() < 1.1 && line.to.y() < 1.1 && (line.to - line.from).norm() > 0.05)
                    box.extend(line.from);
            }
            return box;
        };
        // The left foot stands from 1.1 s to 1.78 s, and the right from 1.65 s.
        QVERIFY(outline(walk, 1.4).min().x() > 0 && outline(walk, 2).max().x() < 0);
        QVERIFY(outline(walk, 1.7).sizes().x() > 0.16);
        VERIFY_NEAR(outline(walk, 1.4).center().y(), 1, 0.03);
        QVERIFY(outline(withContacts(walk, 0, std::vector<Contact>{{1, 1, 1.5}}), 1.4).max().x() < 0);
    }

    void theUsersContactsRule()
    {
        const Scene skating = made({.fps = 30, .skate = 0.2});
        const NodeId id = idOf(skating);
        QCOMPARE(faultsOf(withContacts(skating, 0, std::vector<Contact>())), "");
        const Scene one = edit::replaceContact(skating, id, {{0, 1.2, 1.5}}, {}, Contact{0, 1.7, 1.4});
        QCOMPARE(faultsOf(one), "left_ankle slides 100 mm at 36-51");
        const Footing left(fixed(one), 0);
        VERIFY_NEAR(left.slowest[40], 0, 1e-6);
        VERIFY_NEAR(left.slowest[110], 0.2, 1e-3);
        QVERIFY(edit::resetContacts(one, id) == skating);

        using Spans = std::vector<Contact>;
        QVERIFY(*contactsOf(throughFile(one, "anim"), 0) == (Spans{{0, 1.2, 1.7}}));
        QVERIFY(
            contactsOf(
                throughFile(edit::replaceContact(one, id, *contactsOf(one, 0), Contact{0, 1.2, 1.7}, {}), "anim"), 0)
                ->empty());
        QVERIFY(*contactsOf(*edit::mirrorMotion(one, catalog(), id), 0) == (Spans{{1, 1.2, 1.7}}));
        QCOMPARE(faultsOf(*edit::trim(one, catalog(), {30, 90})), "left_ankle slides 100 mm at 6-21");
        QCOMPARE(faultsOf(*edit::trimFirstSample(one, id)), "left_ankle slides 100 mm at 35-50");
    }
};

QTEST_GUILESS_MAIN(FootRepairTest)

} // namespace foot_repair_test

#include "FootRepairTest.moc"
