#include "model/kinematics/Ik.h"

#include "tests/support/Support.h"

#include <numbers>
#include <random>

namespace ik_test {

using namespace marey;
using namespace marey::kinematics;
using std::numbers::pi;

namespace {

/// Joints of one type in a row along X, each carrying a link of this length.
Chain row(const std::vector<JointType> &types, const std::vector<double> &lengths)
{
    Chain chain{.effector = {lengths.back(), 0, 0}};
    for (std::size_t i = 0; i < types.size(); ++i) {
        Link link{.joint = {types[i]}};
        link.state.translation = {i == 0 ? 0 : lengths[i - 1], 0, 0};
        chain.parts.push_back({.link = link});
    }
    return chain;
}

Chain solved(Chain chain, const IkGoal &goal)
{
    solveIk(chain, goal);
    return chain;
}

double miss(const Chain &chain, const Vector3 &target)
{
    return (chain.effectorPosition() - target).norm();
}

/// The most that any joint turns, in degrees, or slides, in centimetres.
double difference(const Chain &a, const Chain &b)
{
    double most = 0;
    for (std::size_t i = 0; i < a.parts.size(); ++i) {
        const Link &one = a.parts[i].link;
        const Link &other = b.parts[i].link;
        Eigen::Vector2d moved = one.state.motion - other.state.motion;
        moved[0] = one.slides() ? moved[0] : std::remainder(moved[0], 360);
        most = std::max({most, toDegrees(one.state.rotation.angularDistance(other.state.rotation)),
                         moved.norm() * (one.slides() ? 100 : 1)});
    }
    return most;
}

/// Measured from the rotation itself, not by the code that enforces the limits.
bool breaksALimit(const Chain::Part &part)
{
    constexpr double slack = 1e-6;
    const Link &link = part.link;
    const auto outside = [](double value, marey::plugin::Interval range) {
        return !(value >= range.min - slack && value <= range.max + slack);
    };
    if (link.joint.type == JointType::Ball) {
        const Quaternion rotation = fromAngles(link.angles, link.joint.order);
        const Vector3 bone = rotation * Vector3::UnitX();
        const Vector3 side = Quaternion::FromTwoVectors(bone, Vector3::UnitX()) * rotation * Vector3::UnitY();
        return toDegrees(std::atan2(bone.tail<2>().norm(), bone.x())) > link.limits.swing + slack ||
               outside(toDegrees(std::atan2(side.z(), side.y())), link.limits.twist);
    }
    const Vector3 values =
        link.joint.type == JointType::Gimbal ? link.angles : Vector3(link.state.motion[0], link.state.motion[1], 0);
    return outside(values[0], link.limits.ranges[0]) || outside(values[1], link.limits.ranges[1]) ||
           outside(values[2], link.limits.ranges[2]);
}

class RandomChains
{
public:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }
    Vector3 direction() { return Vector3(between(-1, 1), between(-1, 1), between(-1, 1)).normalized(); }

    Chain limited(int joints)
    {
        Chain chain{.effector = {between(0.2, 0.6), 0, 0}};
        for (int i = 0; i < joints; ++i) {
            Link link{.joint = {static_cast<JointType>(m_random() % 5)}};
            link.state.translation = i == 0 ? Vector3::Zero() : Vector3(between(0.2, 0.6), between(-0.1, 0.1), 0);
            link.state.axis = direction();
            for (auto &range : link.limits.ranges)
                range = link.slides() ? marey::plugin::Interval{between(-0.2, 0), between(0, 0.2)}
                                      : marey::plugin::Interval{between(-120, 0), between(10, 150)};
            link.limits.swing = between(20, 120);
            link.limits.twist = {between(-90, 0), between(0, 90)};
            chain.parts.push_back({.link = link});
        }
        return chain;
    }

    Vector3 reachableTarget(Chain chain)
    {
        for (Chain::Part &part : chain.parts) {
            Vector3 values = Vector3::Zero();
            for (int k = 0; k < part.link.freedomCount(); ++k)
                values[k] = between(part.link.range(k).min, part.link.range(k).max);
            part.link.setFreedoms(part.link.limited(values));
        }
        return chain.effectorPosition();
    }

private:
    std::mt19937 m_random{7};
};

} // namespace

class IkTest : public QObject
{
    Q_OBJECT

private slots:
    void twoHingesFollowTheLawOfCosinesAndThePoleChoosesTheSide()
    {
        const Chain arm = row({JointType::Hinge, JointType::Hinge}, {1, 0.7});
        const double elbow = toDegrees(std::acos((1.2 * 1.2 + 0.5 * 0.5 - 1 - 0.49) / (2 * 0.7)));
        for (const double side : {-1.0, 1.0}) {
            const Chain posed = solved(arm, {{1.2, 0.5, 0}, Vector3(0, 5 * side, 0)});
            VERIFY_NEAR(miss(posed, {1.2, 0.5, 0}), 0, 1e-12);
            VERIFY_NEAR(posed.parts[1].link.state.motion[0], -side * elbow, 1e-9);
        }
    }

    void aKneePointsAtItsPoleUnderAnyParent()
    {
        RandomChains random;
        for (int i = 0; i < 300; ++i) {
            Chain leg =
                row({i % 2 == 0 ? JointType::Ball : JointType::Gimbal, i % 3 == 0 ? JointType::Ball : JointType::Hinge},
                    {0.5, 0.4});
            leg.parts[0].mount = Eigen::Translation3d(1, 2, 3) * Eigen::AngleAxisd(i, random.direction()) *
                                 Eigen::Scaling(i % 5 == 0 ? -2.0 : 2.0);
            leg.parts[0].link.joint.frame = Eigen::AngleAxisd(i, random.direction());
            leg.parts[1].link.limits.ranges[0] = {0, 170};
            const Vector3 hip = leg.pivot(0);
            const Vector3 along = random.direction();
            const Vector3 pole = random.direction();
            const Vector3 target = hip + random.between(0.4, 1.79) * along;
            const Chain posed = solved(leg, {target, Vector3(hip + pole)});
            VERIFY_NEAR(miss(posed, target), 0, 1e-9);
            VERIFY_NEAR((posed.pivot(1) - hip).cross(along).normalized().dot(pole.cross(along).normalized()), 1, 1e-9);
        }
    }

    void anUnevenlyScaledLimbStillReaches()
    {
        const Vector3 target(1, 1, 0);
        for (const JointType type : {JointType::Ball, JointType::Hinge}) {
            for (const double stretch : {0.5, 1.1, 2.0}) {
                Chain arm = row({type, JointType::Hinge}, {1, 1});
                arm.parts[0].link.state.scale = {1, stretch, 1};
                arm.parts[1].link.state.motion[0] = 30;
                VERIFY_NEAR(miss(solved(arm, {target}), target), 0, 1e-3);
                VERIFY_NEAR(miss(solved(arm, {target, Vector3(2, -1, 0)}), target), 0, 1e-3);
            }
        }
    }

    void anUnreachableTargetGivesTheNearestPose()
    {
        const Vector3 far(-3, 4, 0);
        for (const JointType type : {JointType::Ball, JointType::Hinge}) {
            VERIFY_NEAR(miss(solved(row({type, JointType::Hinge}, {1, 1}), {far}), far), 3, 1e-9);
            VERIFY_NEAR(miss(solved(row({type, type, type, type}, {1, 1, 0.5, 0.5}), {far}), far), 2, 1e-4);
            VERIFY_NEAR(miss(solved(row({type, JointType::Hinge}, {1, 0.4}), {{0, 0.1, 0}}), {0, 0.1, 0}), 0.5, 1e-9);
        }
        VERIFY_NEAR(miss(solved(row({JointType::Hinge, JointType::Hinge}, {1, 1}), {{1, 1, 7}}), {1, 1, 7}), 7, 1e-9);
    }

    void degenerateChainsStayFinite()
    {
        for (const std::vector<double> &lengths : {std::vector{0.0, 0.0}, {1.0, 0.0}, {0.0, 1.0}, {1.0, 1.0}}) {
            for (const double scale : {0.0, 1.0}) {
                for (const Vector3 &target : {Vector3(0, 0, 0), Vector3(-1, 0, 0), Vector3(1e200, 0, 0)}) {
                    Chain chain = row({JointType::Ball, JointType::Hinge}, lengths);
                    chain.parts[0].mount.scale(scale);
                    QVERIFY(solved(chain, {target, target, 0.1}).effectorPosition().allFinite());
                }
            }
        }
    }

    void aTargetWhereTheEffectorIsChangesNothing()
    {
        RandomChains random;
        for (int i = 0; i < 100; ++i) {
            Chain chain = random.limited(2 + i % 7);
            solveIk(chain, {random.reachableTarget(chain)});
            QCOMPARE(difference(solved(chain, {.target = chain.effectorPosition(), .softness = 0.2}), chain) < 1e-9,
                     true);
        }
    }

    void weightBlendsTheAngles()
    {
        const Chain half = solved(row({JointType::Hinge}, {1}), {.target = {0, 1, 0}, .weight = 0.25});
        VERIFY_NEAR(half.parts[0].link.state.motion[0], 22.5, 1e-6);
    }

    void softnessKeepsAKneeFromPopping_data()
    {
        QTest::addColumn<double>("posed");
        for (const int degrees : {90, 30, 18, 10, 2, 0})
            QTest::addRow("posed at %d degrees", degrees) << double(degrees);
    }

    void softnessKeepsAKneeFromPopping()
    {
        QFETCH(double, posed);
        Chain leg = row({JointType::Ball, JointType::Hinge}, {0.5, 0.5});
        leg.parts[1].link.state.motion[0] = posed;
        const auto fastest = [&](double softness) {
            double most = 0;
            for (int mm = 900; mm < 1300; ++mm) {
                most = std::max(most,
                                difference(solved(leg, {.target = {mm / 1000.0, 0, 0}, .softness = softness}),
                                           solved(leg, {.target = {(mm + 1) / 1000.0, 0, 0}, .softness = softness})));
            }
            return most;
        };
        QVERIFY(fastest(0) > 5);
        QVERIFY(fastest(0.05) < (posed == 90 ? 0.4 : 0.9));
        // Outside the soft zone, and at the distance that it is posed at, the limb is exact.
        for (const double distance : {0.94, leg.effectorPosition().norm()}) {
            const Vector3 target(0, distance, 0);
            VERIFY_NEAR(miss(solved(leg, {.target = target, .softness = 0.05}), target), 0, 1e-7);
        }
    }

    void reachableTargetsAreMetWithinTheLimits()
    {
        RandomChains random;
        int met = 0;
        for (int i = 0; i < 1000; ++i) {
            const Chain chain = random.limited(2 + i % 7);
            const Vector3 target = random.reachableTarget(chain);
            const Chain posed = solved(chain, {target});
            met += miss(posed, target) <= 0.001 ? 1 : 0;
            QVERIFY(std::ranges::none_of(posed.parts, breaksALimit));
            QVERIFY(std::ranges::none_of(solved(chain, {.target = 3 * random.direction(), .weight = 0.7}).parts,
                                         breaksALimit));
        }
        qInfo("%d of 1000 targets were met within 1 mm", met);
        QVERIFY(met >= 990);
    }

    void aSweptTargetGivesSmoothAngles()
    {
        using enum JointType;
        for (const auto &types : {std::vector{Ball, Hinge},
                                  {Hinge, Hinge, Hinge},
                                  {Ball, Ball, Ball, Ball},
                                  {Gimbal, Hinge, Prismatic, Ball, Hinge},
                                  std::vector(8, Hinge)}) {
            Chain chain = row(types, std::vector(types.size(), 1.0 / static_cast<double>(types.size())));
            for (std::size_t i = 1; i < types.size(); ++i)
                chain.parts[i].link.limits = {.ranges = {types[i] == Prismatic ? marey::plugin::Interval{-0.1, 0.1}
                                                                               : marey::plugin::Interval{-20, 150}},
                                              .swing = 100};
            // A loop that crosses the line that the chain starts on, in steps of about 4 mm.
            const auto target = [&](int step) {
                const double angle = 2 * pi * step / 400;
                return Vector3(0.65 + 0.2 * std::cos(angle), 0.3 * std::sin(angle),
                               types[0] == Hinge ? 0 : 0.1 * std::sin(2 * angle));
            };
            Chain previous = solved(chain, {target(0)});
            for (int step = 1; step <= 400; ++step) {
                const Chain posed = solved(chain, {target(step)});
                VERIFY_NEAR(miss(posed, target(step)), 0, 1e-6);
                VERIFY_NEAR(difference(posed, std::exchange(previous, posed)), 0, 2);
            }
        }
    }
};

QTEST_GUILESS_MAIN(IkTest)

} // namespace ik_test

#include "IkTest.moc"
