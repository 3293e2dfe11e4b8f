#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Values.h"
#include "model/humanoid/Doubts.h"
#include "model/humanoid/RecogniseModel.h"
#include "tests/model/motion/retarget/Cast.h"

#include <random>

namespace rigs_test {

using namespace marey;
using namespace marey::animation;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// The same motion on a skeleton whose every bone is turned at rest by `turnOf`, in model space.
retarget::Performance rested(retarget::Performance take,
                             const std::function<Quaternion(int bone, const Vector3 &along)> &turnOf)
{
    Skeleton &skeleton = take.skeleton;
    std::vector<Quaternion> turns;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const bool leadsOn = bone + 1 < std::ssize(skeleton) && skeleton[bone + 1].parent == bone;
        turns.push_back(turnOf(bone, leadsOn ? skeleton.rest.translations[bone + 1].normalized() : Vector3::UnitY()));
    }
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const Quaternion above = bone == 0 ? Quaternion::Identity() : turns[skeleton[bone].parent];
        skeleton.rest.translations[bone] = above * skeleton.rest.translations[bone];
        for (Vector3 &translation : take.motion.translations[bone].byFrame())
            translation = above * translation;
        for (Quaternion &rotation : take.motion.rotations[bone].byFrame())
            rotation = above * rotation * turns[bone].conjugate();
    }
    return take;
}

Scene withJoints(const Scene &scene, const std::function<void(Node &)> &change)
{
    std::vector<NodePtr> nodes = scene.nodes();
    for (NodePtr &node : nodes) {
        Node changed = *node;
        if (isJoint(changed))
            change(changed);
        node = std::move(changed);
    }
    return *scene.withNodes(nodes);
}

/// A rig to recognise, made joint by joint from places in model space.
struct Rig {
    int add(const QString &name, int parent, const Vector3 &place, bool isSkinned)
    {
        skeleton.bones.push_back({name, parent, name.isEmpty() ? Bone::Kind::Tip : Bone::Kind::Joint});
        skeleton.rest.translations.emplace_back(place - (parent == noBone ? Vector3::Zero() : places[parent]));
        skeleton.rest.rotations.push_back(Quaternion::Identity());
        places.push_back(place);
        hasSkin.push_back(isSkinned && !name.isEmpty());
        return static_cast<int>(places.size()) - 1;
    }

    /// The last place is the tip's.
    int chain(const QString &prefix, const QStringList &names, int parent, const Positions &points, bool isSkinned)
    {
        for (int at = 0; at < names.size(); ++at)
            parent = add(prefix + names[at], parent, points[at], isSkinned);
        add({}, parent, points.back(), false);
        return parent;
    }

    QString recognised()
    {
        HumanoidMap &body = skeleton.humanoid = recogniseModel(skeleton, std::array{skeleton.rest}, hasSkin);
        QStringList names;
        for (const int bone : {body.hips, body.head, body.arms[1].upper, body.arms[1].end, body.legs[0].upper,
                               body.legs[0].middle, body.legs[0].end})
            names << (bone == noBone ? "-" : skeleton[bone].name);
        return names.join(' ');
    }

    Skeleton skeleton;
    Positions places;
    std::vector<bool> hasSkin;
};

/// As Rigify makes it: several chains of controls for each limb, and deforming chains that hang from controls.
Rig controlRig()
{
    Rig rig;
    const int root = rig.add("root", noBone, {0, 0, 0}, false);
    const QStringList back{"spine", "spine.001", "spine.002", "spine.003", "spine.004", "spine.006"};
    const Positions trunk{{0, 1, 0},    {0, 1.15, 0}, {0, 1.29, 0}, {0, 1.45, 0},
                          {0, 1.64, 0}, {0, 1.76, 0}, {0, 1.97, 0}};
    rig.chain("DEF-", back, root, trunk, true);
    const int torso = rig.add("torso", root, {0, 1.07, 0}, false);
    for (const QString &prefix : QStringList{"ORG-", "MCH-", "MCH-ik_", "fk_", "tweak_", "VIS_", "MCH-str_", "DEF-"}) {
        for (const auto &[side, x] : {std::pair{".L", 1.0}, {".R", -1.0}}) {
            const auto sided = [suffix = side](const QString &names) {
                return QString(names + ' ').replace(' ', suffix + QString(' ')).split(' ', Qt::SkipEmptyParts);
            };
            const bool deforms = prefix == u"DEF-";
            rig.chain(prefix, sided("thigh shin foot toe"), torso,
                      {{0.1 * x, 1.05, 0},
                       {0.1 * x, 0.54, 0.02},
                       {0.1 * x, 0.08, 0},
                       {0.1 * x, 0.02, 0.12},
                       {0.1 * x, 0.02, 0.18}},
                      deforms);
            rig.chain(prefix, sided("shoulder"), torso, {{0.02 * x, 1.58, 0.05}, {0.18 * x, 1.6, 0}}, deforms);
            rig.chain(prefix, sided("upper_arm forearm hand"), torso,
                      {{0.2 * x, 1.58, 0}, {0.45 * x, 1.45, -0.03}, {0.67 * x, 1.3, 0}, {0.8 * x, 1.22, 0}}, deforms);
        }
    }
    return rig;
}

} // namespace

/// That the way a rig is built makes no difference.
class RigsTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;
    Scene m_walk = walkTake(m_shelf, {{0, {0, 0, 0}}, {2, {1, 0, 2}}, {4, {3, 0, 3}}});

    retarget::Performance performance() const
    {
        return *eval::performanceOf(m_walk.node(0), {m_walk, catalog(), 0}, *m_walk.clips()[0]);
    }

    static std::vector<Positions> posesOf(const retarget::Performance &take, const retarget::Body &body)
    {
        Progress progress;
        std::vector<Positions> poses;
        forEachPose(body.rig, retarget::retarget(take, body, {}, progress)->motion,
                    [&](int, const ModelPose &model) { poses.push_back(model.positions); });
        return poses;
    }

private slots:
    void theSourcesRestPoseDoesNotMatter_data()
    {
        QTest::addColumn<double>("tolerance");
        QTest::newRow("T-pose") << 0.001;
        QTest::newRow("A-pose") << 0.001;
        QTest::newRow("facing backwards") << 0.001;
        // These do not say how the back curves when it stands at ease.
        QTest::newRow("mid-stride") << 0.03;
        QTest::newRow("heap") << 0.03;
    }

    void theSourcesRestPoseDoesNotMatter()
    {
        QFETCH(const double, tolerance);
        const QString kind = QTest::currentDataTag();
        const retarget::Performance take = performance();
        const HumanoidMap &body = take.skeleton.humanoid;
        const auto sideIn = [&](const std::array<Limb, 2> &limbs, int bone) {
            return int(isWithin(take.skeleton, bone, limbs[0].upper)) -
                   int(isWithin(take.skeleton, bone, limbs[1].upper));
        };
        const retarget::Performance other = rested(take, [&](int bone, const Vector3 &along) {
            if (kind == u"heap")
                return shortestArc(along, Vector3::UnitX());
            if (kind == u"facing backwards")
                return yaw(std::numbers::pi);
            if (kind == u"mid-stride")
                return fromRotationVector(0.4 * (sideIn(body.legs, bone) - sideIn(body.arms, bone)) * Vector3::UnitX());
            return fromRotationVector((kind == u"T-pose" ? 1.57 : 0.8) * sideIn(body.arms, bone) * Vector3::UnitZ());
        });
        const Scene character = mannequin({.legs = 0.8, .arms = 1.1});
        const eval::BodyPtr target = *eval::bodyOf(character, catalog(), 0, {character, catalog(), 0});
        const std::vector<Positions> expected = posesOf(take, *target);
        const std::vector<Positions> poses = posesOf(other, *target);
        for (std::size_t frame = 0; frame < poses.size(); ++frame) {
            for (int bone = 0; bone < std::ssize(target->rig); ++bone) {
                if (target->rig[bone].isJoint())
                    VERIFY_NEAR((poses[frame][bone] - expected[frame][bone]).norm(), 0, tolerance);
            }
        }
    }

    void boneAxesAndNamesMoveNoVertex()
    {
        const Scene plain =
            withJoints(mannequin({.legs = 0.8, .girth = 1.6}), [](Node &joint) { joint.values.erase("rotation"); });
        std::mt19937 random(7);
        const auto any = [&] { return std::uniform_real_distribution(-1.5, 1.5)(random); };
        std::map<NodeId, Quaternion> turns{{leadOf(plain), Quaternion::Identity()}};
        const Scene turned = withJoints(plain, [&](Node &joint) {
            const Quaternion own = turns[joint.id] = fromRotationVector({any(), any(), any()});
            const Quaternion back = turns.at(joint.parent).conjugate();
            joint.name = QString("n%1").arg(random());
            joint.values["rotation"] = kinematics::toValue(kinematics::toAngles(back * own));
            joint.values["translation"] =
                kinematics::toValue(back * kinematics::toVector(std::get<Vec3>(joint.values["translation"])));
            if (joint.values.contains("tip"))
                joint.values["tip"] =
                    kinematics::toValue(own.conjugate() * kinematics::toVector(std::get<Vec3>(joint.values["tip"])));
        });
        // Through a file, so that the parts are recognised anew.
        const Scene one = performing(m_shelf.through(plain, "plain.glb"), m_walk);
        const Scene other = performing(m_shelf.through(turned, "turned.glb"), m_walk);
        for (const double time : {0.5, 1.7, 3.1})
            VERIFY_NEAR(vertexGap(verticesAt(one, time), verticesAt(other, time)), 0, 0.001);
    }

    void aCharacterKeepsItsFacingAndScale()
    {
        const Scene plain = mannequin({.legs = 0.8});
        const Scene turned =
            edit::setValue(edit::setValue(plain, catalog(), leadOf(plain), "rotation", Vec3{0, 180, 0}), catalog(),
                           leadOf(plain), "scale", Vec3{0.5, 0.5, 0.5});
        const Parts forwards(performing(m_shelf.through(plain, "plain.glb"), m_walk));
        const Parts backwards(performing(m_shelf.through(turned, "turned.glb"), m_walk));
        for (const char *part : {"head", "left hand", "right ankle"})
            VERIFY_NEAR((yaw(std::numbers::pi) * backwards.at(part, 100) - 0.5 * forwards.at(part, 100)).norm(), 0,
                        0.001);
    }

    void aClipComesBackOnItsOwnRig()
    {
        const auto gapAfterBvh = [&](const Scene &model) {
            return Parts(edit::setValue(performing(model, m_shelf.through(model, "own.bvh")), catalog(), leadOf(model),
                                        "footLock", false))
                .gapFrom(Parts(model));
        };
        const Scene dressed = edit::setValue(m_walk, catalog(), leadOf(m_walk), "show.mannequin", true);
        VERIFY_NEAR(gapAfterBvh(m_shelf.through(dressed, "own.glb")), 0, 1e-4);
        REQUIRE_TEST_DATA();
        VERIFY_NEAR(gapAfterBvh(*edit::showNamedClip(*m_shelf.read(testDataPath("characters/mixamo_xbot.glb")), "run")),
                    0, 1e-4);
    }

    void aBodyIsFoundAmongHundredsOfControls()
    {
        Rig rig = controlRig();
        QCOMPARE(rig.recognised(),
                 "DEF-spine DEF-spine.006 DEF-upper_arm.R DEF-hand.R DEF-thigh.L DEF-shin.L DEF-foot.L");
        const HumanoidMap &body = rig.skeleton.humanoid;
        for (const Positions &pose : posesOf(performance(), {rig.skeleton, {}, {}})) {
            for (const auto &[a, b] : {std::pair{body.hips, body.legs[1].upper},
                                       {body.chest, body.clavicles[0]},
                                       {body.clavicles[0], body.arms[0].upper}})
                VERIFY_NEAR((pose[a] - pose[b]).norm(), (rig.places[a] - rig.places[b]).norm(), 1e-9);
        }
    }

    void feetThatHangFromTheRootFollowTheLegs()
    {
        const Scene whole = mannequin({.legs = 0.8});
        const Parts built(whole);
        const Scene loose = withJoints(whole, [&](Node &joint) {
            if (!joint.name.endsWith("Foot"))
                return;
            joint.parent = leadOf(whole);
            joint.values["translation"] =
                kinematics::toValue(built.at(joint.name.startsWith("Left") ? "left ankle" : "right ankle", 0));
        });
        const Parts moved(performing(loose, m_walk));
        QVERIFY(moved.at("left ankle", 110).norm() > 2);
        for (int frame = 0; frame < moved.count(); ++frame)
            VERIFY_NEAR((moved.at("left ankle", frame) - moved.at("left knee", frame)).norm(), 0.8 * 0.415, 1e-6);
    }

    void aToyWithNoKneesDoesItsBestAndSaysSo()
    {
        Rig toy;
        const int root = toy.add("a", noBone, {0, 0, 0}, false);
        toy.chain("", {"b"}, root, {{0.08, 0.2, 0}, {0.08, 0, 0.02}}, true);
        toy.chain("", {"c"}, root, {{-0.08, 0.2, 0}, {-0.08, 0, 0.02}}, true);
        const int torso = toy.add("d", root, {0, 0.2, 0}, true);
        toy.chain("", {"e"}, torso, {{0.1, 0.32, 0}, {0.36, 0.32, 0}}, true);
        toy.chain("", {"f"}, torso, {{-0.1, 0.32, 0}, {-0.36, 0.32, 0}}, true);
        toy.chain("", {"g"}, torso, {{0, 0.36, 0}, {0, 0.7, 0}}, true);
        QCOMPARE(toy.recognised(), "a g f - b - -");
        const retarget::Body body(toy.skeleton, {}, {});
        Progress progress;
        VERIFY_CONTAINS(messagesOf(retarget::retarget(performance(), body, {}, progress)), "no knees");
        double furthest = 0;
        for (const Positions &pose : posesOf(performance(), body)) {
            VERIFY_NEAR(std::min(pose[2].y(), pose[4].y()), 0, 0.01);
            furthest = std::max(furthest, onGround(pose[2] - pose[1]).norm());
        }
        QVERIFY(furthest > 0.05);
    }

    void onlyAPartThatNothingBearsOutIsDoubted()
    {
        const auto doubted = [](const Scene &scene) {
            const eval::Binding binding(scene, catalog(), 0);
            QStringList names;
            for (const int bone : doubtfulJoints(binding.skeleton(), binding.playedPositions()))
                names << binding.skeleton()[bone].name;
            return names.join(' ');
        };
        QCOMPARE(doubted(m_walk), "");
        QCOMPARE(doubted(*edit::assignParts(m_walk, leadOf(m_walk), {{"left knee", "RightShoulder"}})),
                 "RightShoulder");
    }

    void aMapThatCannotBeMeantIsRefused()
    {
        const auto messagesFor = [&](const std::map<QString, QString> &map) {
            return messagesOf(edit::assignParts(m_walk, leadOf(m_walk), map));
        };
        VERIFY_CONTAINS(messagesFor({{"left knee", "RightLeg"}}), "is the right knee");
        VERIFY_CONTAINS(messagesFor({{"left knee", "LeftUpLeg"}, {"left thigh", "LeftLeg"}}),
                        "hangs from the left knee");
        QCOMPARE(messagesFor({{"left knee", "leftleg"}}), "");
    }

    void aMirroredArmatureIsStillABody_data()
    {
        QTest::addColumn<Vector3>("scale");
        QTest::newRow("x") << Vector3(-1, 1, 1);
        QTest::newRow("z") << Vector3(1, 1, -1);
    }

    void aMirroredArmatureIsStillABody()
    {
        QFETCH(const Vector3, scale);
        const auto saved = [&](const Scene &scene, const Vector3 &by) {
            return m_shelf.through(edit::setValue(scene, catalog(), leadOf(scene), "scale", kinematics::toValue(by)),
                                   "mirrored.glb");
        };
        const Scene plain = mannequin({.legs = 0.8});
        const Parts expected(performing(saved(plain, Vector3::Ones()), m_walk));
        const Parts mirrored(performing(saved(plain, scale), m_walk));
        for (const char *part : {"head", "left hand", "right ankle"})
            VERIFY_NEAR(
                (yaw(scale.z() < 0 ? std::numbers::pi : 0) * mirrored.at(part, 100) - expected.at(part, 100)).norm(), 0,
                0.005);
        // As a source it plays what it shows, which is the mirror image.
        const Parts copied(performing(plain, saved(performing(plain, m_walk), scale)));
        VERIFY_NEAR(
            (copied.at("left ankle", 100).cwiseProduct(Vector3(-1, 1, 1)) - expected.at("right ankle", 100)).norm(), 0,
            0.02);
    }

    void aStretchedArmatureKeepsItsFeetPlanted()
    {
        const Scene plain = mannequin();
        const Scene tall =
            m_shelf.through(edit::setValue(plain, catalog(), leadOf(plain), "scale", Vec3{0.9, 1.3, 1}), "tall.glb");
        const Planting planting(performing(tall, m_walk), m_walk);
        QVERIFY(planting.steps > 50);
        VERIFY_NEAR(planting.drift, 0, 0.01);
        VERIFY_NEAR(planting.height, 0, 0.01);
    }

    void aSecondBodyInTheFileStaysWhereItIs()
    {
        const Scene one = mannequin();
        const Scene other = edit::setValue(one, catalog(), leadOf(one), "translation", Vec3{-1.5, 0, 0});
        const Scene both = m_shelf.through(edit::merge(one, catalog(), other)->scene, "both.glb");
        const Result<Scene> live = edit::retargetMotion(both, catalog(), leadOf(both), m_walk);
        VERIFY_CONTAINS(messagesOf(live), "another body");
        const auto before = verticesAt(both, 0);
        const auto after = verticesAt(*live, 3);
        std::size_t still = 0;
        for (std::size_t at = 0; at < before.size(); ++at)
            still += (before[at] - after[at]).norm() < 1e-5 ? 1 : 0;
        QCOMPARE(2 * still, before.size());
    }

    void keyedFeetGlideAsTheyDid()
    {
        // Legs that scissor along the floor under a pelvis that stays, as no performer's can.
        const Scene take = madeTake(m_shelf, 2, [](double time) {
            const double swing = 12 * std::sin(std::numbers::pi * time);
            return std::map<QString, double>{{"LeftUpLeg.rotation.x", swing},
                                             {"LeftFoot.rotation.x", -swing},
                                             {"RightUpLeg.rotation.x", -swing},
                                             {"RightFoot.rotation.x", swing}};
        });
        const Scene keyed =
            m_shelf.through(edit::setValue(take, catalog(), leadOf(take), "show.mannequin", true), "keyed.glb");
        const Parts source(keyed);
        const Parts result(performing(mannequin({.legs = 0.8}), keyed));
        for (int frame = 0; frame < source.count(); ++frame)
            VERIFY_NEAR(result.at("left ankle", frame).z(), 0.8 * source.at("left ankle", frame).z(), 0.02);
    }
};

QTEST_GUILESS_MAIN(RigsTest)

} // namespace rigs_test

#include "RigsTest.moc"
