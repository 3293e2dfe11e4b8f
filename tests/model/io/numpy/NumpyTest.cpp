#include "model/animation/Geometry.h"
#include "model/io/numpy/Archive.h"
#include "tests/model/io/gltf/Models.h"

#include <QTest>

namespace numpy_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using io::numpy::NdArray;
using kinematics::Quaternion;
using kinematics::Vector3;

namespace {

const QStringList smplNames = QString("pelvis left_hip right_hip spine1 left_knee right_knee spine2 left_ankle "
                                      "right_ankle spine3 left_foot right_foot neck left_collar right_collar head "
                                      "left_shoulder right_shoulder left_elbow right_elbow left_wrist right_wrist")
                                  .split(' ');

QByteArray npy(const std::vector<qsizetype> &shape, const std::vector<double> &numbers)
{
    return io::numpy::npyOf("<f8", shape, std::as_bytes(std::span(numbers)));
}

kinematics::Transform jointOf(const Scene &scene, const QString &joint, int frameNumber)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, scene.timing().timeOf(frameNumber));
    return frame.world(scene.indexOf(NodeId(joint)));
}

Vector3 at(const Scene &scene, const QString &joint, int frame)
{
    return jointOf(scene, joint, frame).translation();
}

/// As (frames, 22, 3).
std::vector<double> positionsOf(const Scene &scene)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    std::vector<double> numbers;
    for (int number = 0; number <= scene.timing().lastFrame(); ++number) {
        frame.evaluate(compiled, scene.timing().timeOf(number));
        for (const QString &joint : smplNames) {
            const Vector3 place = frame.world(scene.indexOf(NodeId(joint))).translation();
            numbers.insert(numbers.end(), place.begin(), place.end());
        }
    }
    return numbers;
}

double worstGap(const std::vector<double> &a, const std::vector<double> &b)
{
    double most = a.empty() || a.size() != b.size() ? HUGE_VAL : 0;
    for (std::size_t place = 0; place < std::min(a.size(), b.size()); ++place)
        most = std::max(most, std::abs(a[place] - b[place]));
    return most;
}

} // namespace

class NumpyTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;

    Result<Scene> archive(const std::map<QString, QByteArray> &arrays) const
    {
        return m_shelf.read(io::numpy::archiveOf(arrays), "take.npz");
    }

private slots:
    void posesAreRotationVectorsOnATypicalBody()
    {
        // NumPy wrote it, compressed: in its second frame the left knee is bent through a right angle.
        const Result<Scene> scene = m_shelf.read(sourcePath("tests/fuzz/seeds/numpy/poses.npz"));
        VERIFY_CONTAINS(messagesOf(scene), "one typical body");
        QCOMPARE(scene->timing().fps, 60);
        VERIFY_NEAR((at(*scene, "pelvis", 1) - Vector3(0, 0.977, 0.528)).norm(), 0, 0.005);
        VERIFY_NEAR((at(*scene, "left_ankle", 1) - at(*scene, "left_knee", 1)).z(), -0.4, 0.01);
        VERIFY_NEAR((at(*scene, "right_ankle", 1) - at(*scene, "right_knee", 1)).y(), -0.4, 0.01);
    }

    void wholePosesAndTheirPartsAgree()
    {
        std::vector<double> whole(165);
        for (std::size_t place = 3; place < whole.size(); ++place)
            whole[place] = 0.2 * std::sin(static_cast<double>(place));
        const auto part = [&](int first, int count) {
            return npy({1, count}, {whole.begin() + first, whole.begin() + first + count});
        };
        const Scene one = *archive({{"poses", part(0, 165)}, {"mocap_framerate", npy({}, {120})}});
        const Scene other = *archive({{"root_orient", part(0, 3)},
                                      {"pose_body", part(3, 63)},
                                      {"pose_jaw", part(66, 3)},
                                      {"pose_hand", part(75, 90)}});
        QCOMPARE(one.timing().fps, 120);
        QVERIFY(other.clips()[0]->fpsAssumed);
        VERIFY_NEAR((at(one, "right_thumb3", 0) - at(other, "right_thumb3", 0)).norm(), 0, 1e-9);
        const Quaternion finger(Eigen::Matrix3d(jointOf(one, "left_wrist", 0).linear().transpose() *
                                                jointOf(one, "left_index1", 0).linear()));
        VERIFY_NEAR(finger.angularDistance(animation::fromRotationVector(Vector3(&whole[75]))), 0, 1e-6);
    }

    void anyByteOrderAndArrayOrderIsRead()
    {
        // NumPy wrote it as big-endian floats in Fortran's order.
        const Scene scene = *m_shelf.read(sourcePath("tests/fuzz/seeds/numpy/joints.npy"));
        QCOMPARE(scene.timing().fps, 20);
        VERIFY_NEAR((at(scene, "right_wrist", 1) - Vector3(-0.68, 1.4, 0.44)).norm(), 0, 1e-5);
    }

    void positionsGiveBackTheTwistOfBentLimbs()
    {
        constexpr qsizetype frames = 30;
        std::vector<double> poses(frames * 66);
        for (qsizetype frame = 0; frame < frames; ++frame) {
            const double share = static_cast<double>(frame) / frames;
            const auto turn = [&](int joint, const Vector3 &vector) {
                std::ranges::copy(vector, &poses[frame * 66 + 3L * joint]);
            };
            turn(0, {0, 4 * share, 0});
            turn(1, {-0.5, 0.6 * share, 0});
            turn(4, {1.2, 0, 0});
            turn(16, {-share, 0, -0.7});
            turn(18, {0, -1.3, 0});
        }
        const Scene truth = *archive({{"poses", npy({frames, 66}, poses)}, {"fps", npy({}, {20})}});
        const Scene fitted = *m_shelf.read(npy({frames, 22, 3}, positionsOf(truth)), "take.npy");
        VERIFY_NEAR(worstGap(positionsOf(fitted), positionsOf(truth)), 0, 0.001);
        for (const char *joint : {"left_hip", "left_shoulder"})
            VERIFY_NEAR(Quaternion(jointOf(fitted, joint, 20).linear())
                            .angularDistance(Quaternion(jointOf(truth, joint, 20).linear())),
                        0, kinematics::toRadians(10));
    }

    void featuresAndPositionsOfARealTakeAgree()
    {
        REQUIRE_TEST_DATA();
        const QString stored = testDataPath("smpl/humanml3d_012314_joints.npy");
        const std::vector<double> fitted = positionsOf(*m_shelf.read(stored));
        VERIFY_NEAR(worstGap(positionsOf(*m_shelf.read(testDataPath("smpl/humanml3d_012314_263.npy"))), fitted), 0,
                    0.001);
        VERIFY_NEAR(worstGap(NdArray::parse(readFile(stored)).numbers, fitted), 0, 0.01);
    }

    void picklesAndOtherShapesAreRefused()
    {
        VERIFY_CONTAINS(messagesOf(m_shelf.read(io::numpy::npyOf("|O", {}, {}) + "\x80\x02.", "a.npy")),
                        R"(numpy.load("a.npy", allow_pickle=True))");
        VERIFY_CONTAINS(messagesOf(m_shelf.read("\x80\x04.", "a.pkl")), R"(numpy.savez("a.npz")");
        VERIFY_CONTAINS(messagesOf(m_shelf.read("PK", "a.pt")), "torch.load");
        VERIFY_CONTAINS(messagesOf(m_shelf.read(npy({2, 17, 3}, std::vector<double>(102)), "a.npy")),
                        "(2, 17, 3) is no motion; Marey reads");
        VERIFY_CONTAINS(messagesOf(m_shelf.read(npy({9000, 22, 3}, {0}), "a.npy")), "cut short");
        VERIFY_CONTAINS(messagesOf(m_shelf.read(npy({1, 263}, std::vector(263, std::nan(""))), "a.npy")),
                        "frame 0 holds what is no number");
        VERIFY_CONTAINS(messagesOf(archive({{"betas", npy({1}, {0})}})), "only: betas");
        VERIFY_CONTAINS(
            messagesOf(archive({{"poses", npy({1, 72}, std::vector<double>(72))}, {"trans", npy({2}, {0, 0})}})),
            "trans: has the shape (2,)");
        // What is not needed is not looked at.
        QVERIFY(
            archive({{"poses", npy({1, 72}, std::vector<double>(72))}, {"gender", io::numpy::npyOf("|O", {}, {})}}));
    }

    void ownArraysKeepTheirSize()
    {
        const Scene arm = m_shelf.through(*m_shelf.read(sourcePath("tests/fuzz/seeds/fbx/arm.fbx")), "arm.npz");
        VERIFY_NEAR((at(arm, "hand", 0) - Vector3(1.5, 1, 0)).norm(), 0, 1e-6);
    }

    void contactsThatWereSetComeBack()
    {
        const Scene walk = m_shelf.through(*m_shelf.read(sourcePath("resources/examples/walker.anim")), "walk.npz");
        QVERIFY(!walk.clips().front()->contacts);
        Clip clip = *walk.clips().front();
        clip.contacts = animation::tidied({{0, 0, 1}, {1, 1, 2}, {0, 3, 4}});
        const Scene again = m_shelf.through(walk.withClip(clip), "set.npz");
        QVERIFY(again.clips().front()->contacts);
        QVERIFY(*again.clips().front()->contacts == *clip.contacts);
    }

    void aWrittenArchiveAgreesWithItself()
    {
        const Scene walker = *m_shelf.read(sourcePath("resources/examples/walker.anim"));
        const QByteArray bytes = m_shelf.bytesOf(walker, "walk.npz");
        const io::numpy::Archive written(bytes);
        const NdArray positions = written.array("positions");
        const NdArray rotations = written.array("rotations");
        const NdArray offsets = written.array("offsets");
        const NdArray parents = written.array("parents");
        const QStringList names = written.array("names").texts;
        constexpr int frame = 50;
        const Scene again = *m_shelf.read("walk.npz");
        std::vector<Quaternion> turns;
        for (qsizetype joint = 0; joint < names.size(); ++joint) {
            const auto placeOf = [&](qsizetype index) {
                return Vector3(&positions.numbers[3 * (frame * names.size() + index)]);
            };
            const Quaternion own(&rotations.numbers[4 * (frame * names.size() + joint)]);
            const auto parent = static_cast<qsizetype>(parents.numbers[joint]);
            turns.push_back(parent < 0 ? own : turns[parent] * own);
            if (parent >= 0)
                VERIFY_NEAR(
                    (placeOf(parent) + turns[parent] * Vector3(&offsets.numbers[3 * joint]) - placeOf(joint)).norm(), 0,
                    1e-5);
            VERIFY_NEAR((at(again, names[joint], frame) - placeOf(joint)).norm(), 0, 1e-5);
        }
        QCOMPARE(written.array("fps").numbers, std::vector{walker.timing().fps});
        // In a walk each foot is down for more than half of the time, and they take turns.
        const std::vector<double> contacts = written.array("contacts").numbers;
        VERIFY_NEAR(std::reduce(contacts.begin(), contacts.end()) / static_cast<double>(contacts.size()), 0.7, 0.2);
    }
};

QTEST_GUILESS_MAIN(NumpyTest)

} // namespace numpy_test

#include "NumpyTest.moc"
