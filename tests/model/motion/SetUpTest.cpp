#include "model/io/SetUp.h"

#include "model/edit/clips/Prepare.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Recognise.h"
#include "model/io/Files.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QDirIterator>

namespace set_up_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using animation::Positions;
using animation::Vector3;

namespace {

const NodeId take("take");

Result<Scene> readPath(const QString &path, const io::ReadOptions &options = {})
{
    Progress progress;
    return io::readScene(path, catalog(), options, progress);
}

Result<Scene> read(const QByteArray &bvh, const io::ReadOptions &options = {})
{
    const QTemporaryDir folder;
    return readPath(writeFile(folder.filePath("take.bvh"), bvh), options);
}

/// A Human's file with its whole motion rotated about X, the first of its root's rotations.
QByteArray turnedAboutX(const QByteArray &bvh, double degrees)
{
    QByteArrayList lines = bvh.trimmed().split('\n');
    for (QByteArray &line : std::span(lines).last(40)) {
        QByteArrayList cells = line.split(' ');
        const Vector3 root = kinematics::fromAngles({degrees, 0, 0}) *
                             Vector3(cells[0].toDouble(), cells[1].toDouble(), cells[2].toDouble());
        for (int axis = 0; axis < 3; ++axis)
            cells[axis] = QByteArray::number(root[axis], 'f');
        cells[3] = QByteArray::number(cells[3].toDouble() + degrees);
        line = cells.join(' ');
    }
    return lines.join('\n') + '\n';
}

template <typename T>
T valueOf(const Scene &scene, const QString &key, int index = 0)
{
    return catalog().kindOf(scene.node(index)).get<T>(scene.node(index), key);
}

Positions poseAt(const Scene &scene, double time, int character = 0)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return eval::Binding(scene, catalog(), character).worldPositions(frame);
}

/// How far apart the two scenes' points come, after `change` is made to the second's.
double gap(const Scene &a, const Scene &b, const std::function<Vector3(const Positions &, int)> &change)
{
    double most = 0;
    for (const double share : {0.0, 0.31, 0.77}) {
        const double time = a.timing().snapped(share * a.timing().length);
        const Positions first = poseAt(a, time);
        const Positions second = poseAt(b, time);
        for (int point = 0; point < std::ssize(first); ++point)
            most = std::max(most, (first[point] - change(second, point)).norm());
    }
    return most;
}

Vector3 same(const Positions &pose, int point)
{
    return pose[point];
}

QString namesOfParts(const Scene &scene, const QStringList &parts)
{
    QStringList names(parts.size(), "-");
    for (int index = 1; index < scene.nodeCount(); ++index) {
        if (const qsizetype at = parts.indexOf(valueOf<QString>(scene, "part", index)); at >= 0)
            names[at] = scene.node(index).name.section(':', -1);
    }
    return names.join(',');
}

const QStringList middleAndLeft{"hips",         "spine",     "chest",      "neck",      "head",       "left upper arm",
                                "left forearm", "left hand", "left thigh", "left knee", "left ankle", "left ball"};

QStringList sharedCaptures()
{
    QStringList paths;
    for (QDirIterator files(testDataPath("mocap"), {"*.bvh", "*.amc"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        paths << files.next();
    return paths;
}

/// The mirror image is exact, the skeleton stays nearly as it was, and a second mirroring undoes the first.
void checkMirror(const Scene &scene)
{
    const Scene mirrored = *edit::mirrorMotion(scene, catalog(), scene.node(0).id);
    const eval::Binding figure(scene, catalog(), 0);
    const std::vector<int> twins = animation::findTwins(figure.skeleton(), figure.humanoid());
    QVERIFY(std::ranges::count(twins, animation::noBone) == 0);
    const auto reflected = [&](const Positions &pose, int point) -> Vector3 {
        return pose[twins[point]].cwiseProduct(Vector3(-1, 1, 1));
    };
    VERIFY_NEAR(gap(mirrored, scene, reflected), 0, 1e-6);
    VERIFY_NEAR(gap(*edit::mirrorMotion(mirrored, catalog(), scene.node(0).id), scene, same), 0, 1e-6);
    if (!figure.humanoid().hasLegs())
        return;
    QCOMPARE(twins[figure.humanoid().legs[0].end], figure.humanoid().legs[1].end);
    QCOMPARE(twins[figure.humanoid().arms[0].end], figure.humanoid().arms[1].end);
    for (int index = 2; index < scene.nodeCount(); ++index) {
        const auto offset = [&](const Scene &of) {
            return kinematics::toVector(valueOf<Vec3>(of, "translation", index));
        };
        QVERIFY2((offset(scene) - offset(mirrored)).norm() < 0.06, qPrintable(scene.node(index).name));
    }
}

} // namespace

class SetUpTest : public QObject
{
    Q_OBJECT

private slots:
    void partsAreTheJointKindsChoices()
    {
        animation::HumanoidMap body;
        QStringList names{"none"};
        for (const animation::NamedPart &part : animation::partsOf(body))
            names << part.name;
        QCOMPARE(catalog().kind("joint").property("part")->choices, names);
    }

    void recognisesRigsByTheirNames()
    {
        const std::vector<std::pair<QString, QStringList>> rigs{
            {"Hips,Chest,Chest2,Neck,Head,%1Collar,%1Shoulder,%1Elbow,%1Wrist,%1Hip,%1Knee,%1Ankle,%1Toe",
             {"Left", "Right"}},
            {"pelvis,spine1,spine3,neck,head,%1_collar,%1_shoulder,%1_elbow,%1_wrist,%1_hip,%1_knee,%1_ankle,%1_foot",
             {"left", "right"}},
            {"pelvis,spine_01,spine_03,neck_01,head,clavicle_%1,upperarm_%1,lowerarm_%1,hand_%1,thigh_%1,calf_%1,"
             "foot_%1,ball_%1",
             {"l", "r"}},
            {"Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 %1 Clavicle,Bip01 %1 UpperArm,"
             "Bip01 %1 Forearm,Bip01 %1 Hand,Bip01 %1 Thigh,Bip01 %1 Calf,Bip01 %1 Foot,Bip01 %1 Toe0",
             {"L", "R"}},
        };
        for (const auto &[names, sides] : rigs) {
            QStringList expected = QString(names).replace("%1", sides[0]).split(',');
            expected.removeAt(5);
            for (const bool helpers : {false, true}) {
                const Human human{.names = names.split(','), .sides = sides, .hasHelpers = helpers};
                QCOMPARE(namesOfParts(*read(human.bvh()), middleAndLeft), expected.join(','));
            }
        }
    }

    void guessesFromShapeAlone()
    {
        for (const auto action : {Human::Walks, Human::Sits, Human::Lies, Human::Crawls}) {
            for (const bool zUp : {false, true}) {
                for (const double unit : {1.0, 0.1, 0.01, 0.001, 0.0254, 0.0254 / 0.45}) {
                    const Result<Scene> scene = read(Human{.unit = unit, .zUp = zUp, .action = action}.bvh());
                    VERIFY_OK(scene);
                    QCOMPARE(namesOfParts(*scene, middleAndLeft).remove("joint"), "1,2,3,4,5,11,12,13,18,19,20,21");
                    QCOMPARE(valueOf<double>(*scene, "unit"), unit);
                    QCOMPARE(valueOf<QString>(*scene, "up"), zUp ? "z" : "y");
                    QVERIFY(scene.warnings().empty());
                }
            }
        }
        QCOMPARE(namesOfParts(*read(Human{.hasHelpers = true}.bvh()), middleAndLeft).remove("joint"),
                 "1,2,3,4,5,14,15,17,24,25,26,27");
        VERIFY_NEAR(valueOf<double>(*read(Human{.unit = 0.3}.bvh()), "unit"), 0.3, 0.011);
    }

    void aChildKeepsItsMetricUnit()
    {
        for (const double unit : {1.0, 0.1, 0.01, 0.001}) {
            for (const double height : {0.95, 1.06, 1.25})
                QCOMPARE(valueOf<double>(*read(Human{.unit = unit * 1.75 / height}.bvh()), "unit"), unit);
        }
        VERIFY_NEAR(valueOf<double>(*read(Human{.unit = 0.4}.bvh()), "unit"), 0.4, 0.011);
    }

    void standsUpAFigureWhoseAxisPointsDown()
    {
        const Scene upright = *read(Human().bvh());
        const QTemporaryDir folder;
        Progress progress;
        for (const auto &[degrees, name] : {std::pair(180.0, "-y"), std::pair(-90.0, "-z")}) {
            const QByteArray bvh = turnedAboutX(Human().bvh(), degrees);
            const Scene guessed = *read(bvh);
            QCOMPARE(valueOf<QString>(guessed, "up"), name);
            VERIFY_NEAR(gap(guessed, upright, same), 0, 1e-6);
            VERIFY_NEAR(gap(*read(bvh, {.up = upAxisNamed(name)}), upright, same), 0, 1e-6);
            for (const char *file : {"again.bvh", "again.anim"}) {
                const QString path = folder.filePath(name + QString(file));
                QVERIFY(io::writeScene(guessed, catalog(), path, progress));
                VERIFY_NEAR((poseAt(*readPath(path), 0.5)[4] - poseAt(upright, 0.5)[4]).norm(), 0, 1e-4);
            }
        }
        const auto upOf = [](const Human &human, double degrees) {
            return valueOf<QString>(*read(turnedAboutX(human.bvh(), degrees)), "up");
        };
        // From video, with the hips at the origin; a headstand; and lying on a bed.
        QCOMPARE(upOf({.lift = -0.97}, 180), "-y");
        QCOMPARE(upOf({.lift = -1.77}, 180), "y");
        QCOMPARE(upOf({.action = Human::Lies, .lift = 0.6}, 0), "y");
    }

    void saysWhatItGuessed()
    {
        const QByteArray bvh = Human{.zUp = true}.bvh();
        VERIFY_CONTAINS(io::describeGuesses(*read(bvh), catalog()).join(""), "guessing unit cm and Z up");
        const Scene told = *read(bvh, {.unit = 0.02, .up = UpAxis::Y});
        QVERIFY(io::describeGuesses(told, catalog()).isEmpty());
        QVERIFY(valueOf<double>(told, "unit") == 0.02 && valueOf<QString>(told, "up") == "y");

        const Scene rod = *read("HIERARCHY\nROOT LeftLeg\n{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\nEnd Site\n{\n"
                                "OFFSET 0 50 0\n}\n}\nMOTION\nFrames: 1\nFrame Time: 0.1\n5\n");
        VERIFY_CONTAINS(io::describeGuesses(rod, catalog()).join(""), "assuming unit cm and Y up by default");
        QCOMPARE(valueOf<QString>(rod, "part", 1), "none");
    }

    void aDogIsNoHuman()
    {
        animation::Skeleton dog{{{"Hips"}, {"Spine", 0}, {"Head", 1}}};
        Positions pose{{0, 0.5, 0}, {0, 0.5, 0.55}, {0, 0.7, 0.75}};
        for (const int fork : {0, 1}) {
            for (const double x : {-0.08, 0.08}) {
                for (int joint = 0; joint < 3; ++joint) {
                    dog.bones.push_back(
                        {fork == 0 ? "Leg" : "Arm", joint == 0 ? fork : static_cast<int>(dog.size()) - 1});
                    pose.emplace_back(x, 0.47 - 0.22 * joint, pose[fork].z());
                }
            }
        }
        QVERIFY(animation::recogniseHumanoid(dog, {&pose, 1}) == animation::HumanoidMap());
    }

    void aTailIsNoArm()
    {
        // On all fours, with a tail that has an arm's bones and stands upright.
        animation::Skeleton ape{{{"joint"}, {"joint", 0}}};
        Positions pose{{0, 0.6, 0}, {0, 0.6, 0.6}};
        const auto addLimb = [&](int fork, const Vector3 &start, const Vector3 &bone) {
            for (int joint = 0; joint < 3; ++joint) {
                ape.bones.push_back({"joint", joint == 0 ? fork : static_cast<int>(ape.size()) - 1});
                pose.emplace_back(start + joint * bone);
            }
        };
        for (const double x : {-0.08, 0.08})
            addLimb(1, {x, 0.58, 0.6}, {0, -0.28, 0});
        for (const double x : {-0.08, 0.08})
            addLimb(0, {x, 0.58, 0}, {0, -0.29, 0});
        addLimb(0, {0, 1.1, -0.1}, {0, 0.25, 0});
        QVERIFY(!animation::recogniseHumanoid(ape, {&pose, 1}).hasArms());
    }

    void bothArmsHaveTheSameJoints()
    {
        REQUIRE_TEST_DATA();
        // Its forearms are about as well matched with their twist bones as without.
        const Scene scene = *readPath(testDataPath("takes/hard/backflip.amc"));
        QCOMPARE(namesOfParts(scene, {"left hand", "right hand", "left ankle"}), "lhand,rhand,lfoot");
    }

    void correctsAnImpossibleAsfUnit()
    {
        REQUIRE_TEST_DATA();
        const QTemporaryDir folder;
        const QByteArray asf = readFile(testDataPath("mocap/acclaim/08.asf")).replace("length 0.45", "length 1.5");
        const Result<Scene> scene = readPath(writeFile(folder.filePath("small.asf"), asf));
        QCOMPARE(valueOf<double>(*scene, "unit"), 0.0254 / 0.45);
        VERIFY_CONTAINS(scene.warnings().at(0).cause, "own unit");
    }

    void putsOnTheFloorWithoutTouchingTheSamples()
    {
        const Scene sunken = *read(Human{.zUp = true, .action = Human::Sits, .lift = -0.4}.bvh());
        VERIFY_NEAR(poseAt(sunken, 0)[0].y(), 0.13, 1e-9);
        const Scene placed = *edit::putOnFloor(sunken, catalog(), take);
        VERIFY_NEAR(valueOf<Vec3>(placed, "translation")[1], 0.4, 0.02);
        QVERIFY(placed.clips()[0].is(sunken.clips()[0]));
        QVERIFY(*edit::putOnFloor(placed, catalog(), take) == placed);
        const Scene keyed = edit::setKey(sunken, catalog(), channel("take", "translation.y"), 0, 2);
        VERIFY_NEAR(gap(*edit::putOnFloor(keyed, catalog(), take), placed, same), 0, 1e-9);
        VERIFY_CONTAINS(edit::putOnFloor(ballScene(), catalog(), NodeId("ball")).error().cause, "no character");
    }

    void trimsALoneTPose()
    {
        const Result<Scene> scene = read(Human{.startsWithTPose = true}.bvh());
        VERIFY_CONTAINS(scene.warnings().at(0).cause, "T-pose");
        const Scene keyed = edit::setKey(*scene, catalog(), channel("joint2", "rotation.x"), 0.5, 20);
        const Scene trimmed = *edit::trimFirstSample(keyed, take);
        QCOMPARE(trimmed.timing().allFrames().count(), 39);
        VERIFY_NEAR((poseAt(trimmed, 0.4)[4] - poseAt(keyed, 0.4 + 1 / 30.0)[4]).norm(), 0, 1e-9);
    }

    void changingTheUnitScalesEverything()
    {
        const Scene scene = edit::setKey(*read(Human().bvh()), catalog(), channel("joint1", "translation.x"), 0.4, 1);
        const Scene doubled = *edit::setUnit(scene, catalog(), take, 0.02);
        VERIFY_NEAR(gap(doubled, scene, [](const Positions &pose, int point) -> Vector3 { return 2 * pose[point]; }), 0,
                    1e-9);
        QCOMPARE(valueOf<double>(doubled, "radius", 3), 2 * valueOf<double>(scene, "radius", 3));
        QVERIFY(!edit::setUnit(scene, catalog(), take, 0));
    }

    void leavesOtherCharactersAlone()
    {
        const Scene one = *read(Human().bvh());
        std::vector<NodePtr> nodes = one.nodes();
        for (const NodePtr &node : one.nodes()) {
            Node copy = *node;
            copy.id = NodeId(copy.id.text() + "'");
            copy.parent = copy.parent.isEmpty() ? NodeId() : NodeId(copy.parent.text() + "'");
            nodes.emplace_back(copy);
        }
        const Scene two = *one.withNodes(nodes);
        for (const Scene &edited :
             {*edit::setUnit(two, catalog(), take, 1), *edit::mirrorMotion(two, catalog(), take),
              *edit::trimFirstSample(two, take), *edit::trimMotion(two, catalog(), take, {20, 30}),
              *edit::resampleMotion(two, catalog(), take, 7)}) {
            QVERIFY(edited.timing() == two.timing());
            QVERIFY(poseAt(edited, 0.5, one.nodeCount()) == poseAt(one, 0.5) &&
                    poseAt(edited, 0.5) != poseAt(one, 0.5));
        }
        QCOMPARE(edit::trimMotion(one, catalog(), take, {20, 30})->clips()[0]->frameCount, 11);
        QCOMPARE(edit::resampleMotion(one, catalog(), take, 60)->timing().lastFrame(), 78);
    }

    void mirrorsKeysFramesAndOrders()
    {
        Scene scene = *read(Human{.zUp = true, .hasHelpers = true}.bvh());
        scene = edit::setValue(scene, catalog(), NodeId("joint14"), "frame", Vec3{20, -35, 50});
        scene = edit::setKey(scene, catalog(), channel("joint14", "rotation.y"), 0.4, 40);
        checkMirror(scene);
    }

    void everySharedHumanStandsUpright()
    {
        REQUIRE_TEST_DATA();
        for (const QString &path : sharedCaptures()) {
            const Result<Scene> scene = readPath(path);
            VERIFY_OK(scene);
            const eval::Binding figure(*scene, catalog(), 0);
            const bool isHuman = !path.contains("sinusoidal") && !path.contains("handmade");
            QVERIFY2(figure.humanoid().hasLegs() == isHuman && figure.humanoid().hasArms() == isHuman,
                     qPrintable(path));
            const auto isOfTPose = [](const Diagnostic &warning) { return warning.cause.contains("T-pose"); };
            QVERIFY2(std::ranges::any_of(scene.warnings(), isOfTPose) == path.contains("cgspeed"), qPrintable(path));
            if (!isHuman)
                continue;
            const Positions pose = poseAt(*scene, scene->timing().timeOf(1));
            const auto [lowest, highest] =
                std::ranges::minmax(pose, {}, [](const Vector3 &point) { return point.y(); });
            const double height = highest.y() - lowest.y();
            QVERIFY2(height > 1.3 && height < 2.1, qPrintable(path + ' ' + QString::number(height)));
            QVERIFY2(pose[figure.humanoid().head].y() > pose[figure.humanoid().hips].y() + 0.3, qPrintable(path));
        }
    }

    void recognisesTheSharedRigs_data()
    {
        QTest::addColumn<QString>("expected");
        const QString mixamo = "LeftArm,LeftForeArm,LeftHand,LeftUpLeg,LeftLeg,LeftFoot,LeftToeBase";
        QTest::newRow("acclaim/08_01.amc")
            << "root,lowerback,thorax,lowerneck,head,lhumerus,lradius,lhand,lfemur,ltibia,lfoot,ltoes";
        QTest::newRow("acclaim/biovision_RUN.AMC")
            << "hips,-,chest,neck,head,leftuparm,leftlowarm,lefthand,leftupleg,leftlowleg,leftfoot,-";
        QTest::newRow("bvh/cgspeed_mb_12_01.bvh") << "Hips,LowerBack,Spine1,Neck,Head," + mixamo;
        QTest::newRow("bvh/fair_dab.bvh") << "Hips,Spine,Spine3,Neck,Head," + mixamo;
        QTest::newRow("bvh/mixamo_colon_names.bvh") << "Hips,Spine,Spine2,Neck,Head," + mixamo;
        QTest::newRow("bvh/rokoko_jesse_dance.bvh") << "Hips,Spine,Spine2,Neck,Head," + mixamo;
        QTest::newRow("bvh/blender_makehuman_walk.bvh")
            << "Root,Spine1,Spine3,Neck,Head,UpArm_L,LoArm_L,Hand_L,UpLeg_L,LoLeg_L,Foot_L,Toe_L";
        QTest::newRow("bvh/poser_spaces_in_names.bvh")
            << "Hip,Abdomen,Chest,Neck,Head,Left Shoulder,Left Forearm,Left Hand,Left Thigh,Left Shin,Left Foot,-";
        // This rig names each joint after where its bone ends.
        QTest::newRow("bvh/kinect2_rot_keyword.bvh")
            << "SpineBase,SpineMid,SpineShoulder,Neck,Head,ElbowLeft,WristLeft,HandLeft,KneeLeft,AnkleLeft,FootLeft,-";
    }

    void recognisesTheSharedRigs()
    {
        REQUIRE_TEST_DATA();
        QFETCH(const QString, expected);
        const Scene scene = *readPath(testDataPath(QString("mocap/") + QTest::currentDataTag()));
        QCOMPARE(namesOfParts(scene, middleAndLeft), expected);

        const eval::Binding figure(scene, catalog(), 0);
        animation::Skeleton nameless = figure.skeleton();
        for (animation::Bone &point : nameless.bones)
            point.name = "joint";
        const std::vector<Positions> poses = figure.playedPositions();
        animation::HumanoidMap named = figure.humanoid();
        animation::HumanoidMap byShape = animation::recogniseHumanoid(nameless, poses);
        for (std::size_t at = 0; at < animation::partsOf(named).size(); ++at) {
            const auto [name, point, isDetail] = animation::partsOf(named)[at];
            const int found = *animation::partsOf(byShape)[at].bone;
            // Only a name tells a lone finger from a prop.
            if (isDetail && found == animation::noBone)
                continue;
            if (*point != animation::noBone && name != "neck")
                QVERIFY2(found != animation::noBone && (poses[0][found] - poses[0][*point]).norm() < 0.01,
                         qPrintable(name));
        }
        checkMirror(scene);
    }
};

QTEST_GUILESS_MAIN(SetUpTest)

} // namespace set_up_test

#include "SetUpTest.moc"
