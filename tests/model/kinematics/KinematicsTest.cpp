#include "model/kinematics/Joint.h"
#include "model/kinematics/PlainJoints.h"
#include "tests/support/Support.h"

#include <random>

namespace kinematics_test {

using namespace marey;
using namespace marey::kinematics;

namespace {

constexpr std::array orders{u"xyz", u"xzy", u"yxz", u"yzx", u"zxy", u"zyx"};

/// The textbook matrices, multiplied out.
Matrix3 product(const Vector3 &degrees, QStringView order)
{
    Matrix3 all = Matrix3::Identity();
    for (const QChar letter : order) {
        const int axis = letter.unicode() - 'x';
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        Matrix3 turn = Matrix3::Identity();
        turn(u, u) = turn(v, v) = std::cos(degrees[axis] * std::numbers::pi / 180);
        turn(v, u) = std::sin(degrees[axis] * std::numbers::pi / 180);
        turn(u, v) = -turn(v, u);
        all = turn * all;
    }
    return all;
}

double miss(const Joint &joint, const JointState &state, const Vector3 &point, const Vector3 &expected)
{
    return (localTransform(joint, state) * point - expected).norm();
}

} // namespace

class KinematicsTest : public QObject
{
    Q_OBJECT

private:
    Vector3 anyVector(double reach)
    {
        std::uniform_real_distribution number(-reach, reach);
        return {number(m_random), number(m_random), number(m_random)};
    }

    std::mt19937 m_random{1};

private slots:
    void plainJointsMatchMatrixProducts()
    {
        // Arcs on both sides of the series' reach, in a count that is no multiple of four.
        const std::array arcs{0.0, 0.001, 3.0, 16.0, 1.0, 17.0, 170.0};
        const Vector3 axis = Vector3(1, 2, -3).normalized();
        const std::vector offsets(arcs.size(), Vector3(0.1, 0.5, -0.2));
        const auto turned = [&](int joint, double part) {
            return Quaternion(Eigen::AngleAxisd(joint, Vector3::UnitY()) *
                              Eigen::AngleAxisd(toRadians(arcs[joint]) * part, axis));
        };
        std::vector<PlainJoint> joints;
        std::array<std::vector<Quaternion>, 2> rows;
        for (int joint = 0; joint < std::ssize(arcs); ++joint) {
            joints.push_back({.parent = joint == 5 ? -1 : joint - 1, .bone = joint});
            rows[0].push_back(turned(joint, 0));
            rows[1].push_back(turned(joint, 1));
        }
        for (std::vector<Quaternion> &row : rows)
            row.push_back(Quaternion::Identity());
        for (const double fraction : {0.0, 0.3, 0.5}) {
            std::vector<Quaternion> rotations(rows[0].size());
            std::vector world(1 + arcs.size(),
                              Transform(Eigen::Translation3d(1, 2, 3) * Eigen::Scaling(1.0, 2.0, -1.0)));
            slerpRows(rows[0].data(), rows[1].data(), fraction, static_cast<int>(rotations.size()), rotations.data());
            placePlainJoints(joints, offsets.data(), rotations.data(), &world[1]);
            for (int joint = 0; joint < std::ssize(arcs); ++joint) {
                const Transform expected =
                    world[1 + joints[joint].parent] * Eigen::Translation3d(offsets[joint]) * turned(joint, fraction);
                VERIFY_NEAR((rotations[joint].coeffs() - turned(joint, fraction).coeffs()).norm(), 0, 1e-13);
                VERIFY_NEAR((world[1 + joint].matrix() - expected.matrix()).norm(), 0, 1e-12);
            }
        }
    }

    void readsNames()
    {
        for (const QStringView name : orders)
            QCOMPARE(RotationOrder::fromName(name).name(), name.toString());
        QCOMPARE(RotationOrder::fromName(u"Z z?X").name(), "zxy");
        QVERIFY(jointTypeFromName(u"prismatic") == JointType::Prismatic);
        QVERIFY(jointTypeFromName(u"saddle") == JointType::Ball);
    }

    void convertsBothWaysInEveryOrder()
    {
        for (const QStringView name : orders) {
            const RotationOrder order = RotationOrder::fromName(name);
            for (int round = 0; round < 500; ++round) {
                const Vector3 angles = anyVector(720);
                const Matrix3 expected = product(angles, name);
                VERIFY_NEAR((fromAngles(angles, order).toRotationMatrix() - expected).norm(), 0, 1e-12);
                VERIFY_NEAR((product(toAngles(Quaternion(expected), order), name) - expected).norm(), 0, 1e-9);
                VERIFY_NEAR((toAngles(Quaternion(expected), order, angles + anyVector(20)) - angles).norm(), 0, 1e-6);
            }
        }
    }

    void survivesGimbalLock()
    {
        for (const QStringView name : orders) {
            const RotationOrder order = RotationOrder::fromName(name);
            for (const double middle : {90.0, -90.0, 270.0, 90 - 1e-5, 90 + 1e-7, 90 - 1e-9}) {
                Vector3 angles = anyVector(180);
                angles[order.axes[1]] = middle;
                const Matrix3 expected = product(angles, name);
                const Vector3 found = toAngles(Quaternion(expected), order, angles);
                VERIFY_NEAR((product(found, name) - expected).norm(), 0, 1e-8);
                VERIFY_NEAR((found - angles).norm(), 0, 1e-3);
            }
        }
    }

    void followsATumbleWithoutJumping()
    {
        for (const QStringView name : orders) {
            Vector3 found = Vector3::Zero();
            for (int step = 0; step < 500; ++step) {
                const Vector3 angles = step * Vector3(2.3, 1.7, -3.1);
                found = toAngles(Quaternion(product(angles, name)), RotationOrder::fromName(name), found);
                VERIFY_NEAR((found - angles).norm(), 0, 1e-6);
            }
        }
    }

    void composesFrameRotationHingeAndScale()
    {
        for (int round = 0; round < 100; ++round) {
            const Matrix3 a = product(anyVector(180), u"xyz");
            const Matrix3 r = product(anyVector(180), u"zxy");
            const JointState state{anyVector(2), Quaternion(r), anyVector(2), {0, 3, 0}, Vector3::UnitX(), {40, 0}};
            for (const JointType type : {JointType::Ball, JointType::Gimbal, JointType::Hinge}) {
                const Matrix3 j = product({0, type == JointType::Hinge ? 40.0 : 0.0, 0}, u"y");
                const Vector3 point = anyVector(1);
                const Vector3 expected =
                    state.translation + a * r * a.transpose() * j * state.scale.cwiseProduct(point);
                VERIFY_NEAR(miss({type, {}, Quaternion(a)}, state, point, expected), 0, 1e-12);
            }
        }
    }

    void slidesInItsOwnAxes()
    {
        JointState state{.translation = {1, 0, 0}, .rotation = fromAngles({0, 0, 90}), .scale = {5, 5, 5}};
        state.motion = {2, 3};
        state.axis = {4, 0, 0};
        VERIFY_NEAR(miss({JointType::Prismatic}, state, {0, 0, 0}, {1, 2, 0}), 0, 1e-12);
        state.axis = {0, 0, 4};
        state.link = {0, 2, 7};
        VERIFY_NEAR(miss({JointType::Gliding}, state, {0, 0, 0}, {-1, -3, 0}), 0, 1e-12);
    }

    void copesWithDegenerateAxes()
    {
        const JointState state{.axis = {0, 0, 0}, .motion = {90, 0}};
        VERIFY_NEAR(miss({JointType::Hinge}, state, {1, 0, 0}, {0, 1, 0}), 0, 1e-12);
        const auto [along, across] = glideDirections({0, 2, 0}, {0, 5, 0});
        VERIFY_NEAR((along.cross(across) - Vector3::UnitY()).norm(), 0, 1e-12);
        QCOMPARE(boneRadius(u"toe", 0, 0), 0.007);
        QCOMPARE(boneRadius(u"femur", 1, 2), 0.052);
        QCOMPARE(boneRadius(u"Head", 0.1, 2), 0.084);
    }
};

QTEST_APPLESS_MAIN(KinematicsTest)

} // namespace kinematics_test

#include "KinematicsTest.moc"
