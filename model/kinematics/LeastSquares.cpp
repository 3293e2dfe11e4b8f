#include "model/kinematics/LeastSquares.h"

#include "model/kinematics/Turning.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <random>

namespace marey::kinematics {

namespace {

using std::numbers::pi;

/// Each part's freedoms.
using Pose = std::vector<Vector3>;

double smoothstep(double from, double to, double x)
{
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// Distances are measured in chain lengths, so that a slide weighs like a turn and no unit matters.
class Solver
{
public:
    Solver(Chain &chain, const Vector3 &target)
        : m_chain(chain), m_target(target), m_columns(chain.parts.size()), m_carried(chain.parts.size())
    {
        const double length = chain.length();
        m_size = length > 1e-9 ? length : 1;
    }

    Pose pose() const
    {
        Pose all;
        for (const Chain::Part &part : m_chain.parts)
            all.push_back(part.link.freedoms());
        return all;
    }

    void show(const Pose &pose) const
    {
        for (std::size_t i = 0; i < pose.size(); ++i)
            link(i).setFreedoms(pose[i]);
    }

    /// Improves the pose, and returns how far off it still is. It gives up at a step that gains less than `leastGain`
    /// of the distance.
    double descend(Pose &pose, double leastGain = -1)
    {
        constexpr int mostSteps = 300;
        double distance = 0;
        for (int step = 0; step <= mostSteps; ++step) {
            show(pose);
            const Vector3 error = linearise(pose);
            const bool stalled = step > 0 && distance - error.norm() < leastGain * distance;
            distance = error.norm();
            if (stalled || distance < 1e-10 || step == mostSteps ||
                advance(pose, error) < 1e-7 * std::min(distance, 1.0))
                break;
        }
        show(pose);
        return distance;
    }

    /// A pose anywhere within the limits.
    Pose scattered(const Pose &around, std::minstd_rand &random) const
    {
        Pose pose = around;
        for (std::size_t i = 0; i < pose.size(); ++i) {
            const double reach = link(i).slides() ? m_size : pi;
            for (int k = 0; k < link(i).freedomCount(); ++k) {
                const plugin::Interval range = link(i).range(k);
                const double fraction = static_cast<double>(random()) / std::minstd_rand::max();
                pose[i][k] = std::lerp(std::isinf(range.min) ? around[i][k] - reach : range.min,
                                       std::isinf(range.max) ? around[i][k] + reach : range.max, fraction);
            }
            pose[i] = link(i).limited(pose[i]);
        }
        return pose;
    }

    /// No pose can be nearer than this.
    double leastPossible() const
    {
        const bool slides = std::ranges::any_of(m_chain.parts, [](const auto &part) { return part.link.slides(); });
        return slides ? 0 : std::max(0.0, (m_target - m_chain.pivot(0)).norm() / m_size - 1);
    }

private:
    Link &link(std::size_t part) const { return m_chain.parts[part].link; }
    double unit(std::size_t part) const { return link(part).slides() ? m_size : 1; }

    /// Finds how each freedom moves the effector, and returns the error.
    Vector3 linearise(const Pose &pose)
    {
        Vector3 point = m_chain.effector;
        for (std::size_t i = pose.size(); i-- > 0;) {
            m_carried[i] = point;
            point = m_chain.parts[i].mount * (localTransform(link(i).joint, link(i).state) * point);
        }
        Matrix3 toWorld = Matrix3::Identity() / m_size;
        for (std::size_t i = 0; i < pose.size(); ++i) {
            constexpr double nudge = 1e-7;
            const Transform local = localTransform(link(i).joint, link(i).state);
            toWorld *= m_chain.parts[i].mount.linear();
            m_columns[i].setZero();
            Link moved = link(i);
            for (int k = 0; k < moved.freedomCount(); ++k) {
                moved.setFreedoms(pose[i] + nudge * unit(i) * Vector3::Unit(k));
                const Vector3 shift = localTransform(moved.joint, moved.state) * m_carried[i] - local * m_carried[i];
                m_columns[i].col(k) = toWorld * shift / nudge;
            }
            toWorld *= local.linear();
        }
        return (m_target - point) / m_size;
    }

    /// Takes one step, and returns its size. Damping that grows with the error keeps a far target from causing
    /// overshoot, and vanishes as it is met.
    double advance(Pose &pose, const Vector3 &error)
    {
        const double damping = error.squaredNorm() + 0.02 * error.norm() + 1e-12;
        Vector3 pull;
        for (int round = 0; round < 8; ++round) {
            Matrix3 normal = damping * Matrix3::Identity();
            for (const Matrix3 &columns : m_columns)
                normal += columns * columns.transpose();
            pull = normal.llt().solve(error);
            if (!holdAtLimits(pose, pull))
                break;
        }
        double size = 0;
        for (std::size_t i = 0; i < pose.size(); ++i) {
            const Vector3 next = link(i).limited(pose[i] + unit(i) * m_columns[i].transpose() * pull);
            size = std::max(size, (next - std::exchange(pose[i], next)).norm() / unit(i));
        }
        return size;
    }

    /// Takes away each motion that would press on a limit, so that the others make up for it. False if there is none.
    bool holdAtLimits(const Pose &pose, const Vector3 &pull)
    {
        constexpr double touching = 1e-12;
        bool held = false;
        for (std::size_t i = 0; i < pose.size(); ++i) {
            const Vector3 step = m_columns[i].transpose() * pull;
            const auto hold = [&](const Vector3 &outwards) {
                if (step.dot(outwards) > touching) {
                    m_columns[i] -= m_columns[i] * outwards * outwards.transpose();
                    held = true;
                }
            };
            const bool ball = link(i).joint.type == JointType::Ball;
            const Vector3 swing(pose[i][0], pose[i][1], 0);
            if (ball && swing.norm() >= link(i).range(0).max - touching)
                hold(directionOr(swing, directionOr({step[0], step[1], 0}, Vector3::UnitX())));
            for (int k = ball ? 2 : 0; k < link(i).freedomCount(); ++k) {
                if (pose[i][k] >= link(i).range(k).max - touching)
                    hold(Vector3::Unit(k));
                if (pose[i][k] <= link(i).range(k).min + touching)
                    hold(-Vector3::Unit(k));
            }
        }
        return held;
    }

    Chain &m_chain;
    Vector3 m_target;
    double m_size = 1;
    /// For each part, a column for each freedom.
    std::vector<Matrix3> m_columns;
    /// The effector in each part's axes.
    std::vector<Vector3> m_carried;
};

/// A straight chain cannot tell which way to fold, and would choose by the target's smallest move. So it is given a
/// bend of its own, which grows from nothing as the target comes nearer than the effector.
void preBend(Chain &chain, const Vector3 &target)
{
    const double span = (chain.effectorPosition() - chain.pivot(0)).norm();
    const double straightness = span > 0 ? smoothstep(0.97, 1, span / chain.length()) : 0;
    if (straightness == 0 || chain.parts.size() < 2)
        return;
    const double bend = 2 * straightness * std::acos(std::min((target - chain.pivot(0)).norm() / span, 1.0)) /
                        static_cast<double>(chain.parts.size() - 1);
    for (std::size_t i = 1; i < chain.parts.size(); ++i) {
        Link &link = chain.parts[i].link;
        Vector3 values = link.freedoms();
        for (int k = 0; !link.slides() && k < std::min(link.freedomCount(), 2); ++k) {
            const bool roomBelow = values[k] - link.range(k).min > link.range(k).max - values[k];
            values[k] += roomBelow ? -bend : bend;
            if (link.joint.type == JointType::Ball)
                break;
        }
        link.setFreedoms(link.limited(values));
    }
}

/// The further round the target is, the more of the way the first joint turns, so that a target that circles the chain
/// is followed instead of curled up to.
void preAim(Chain &chain, const Vector3 &target)
{
    Link &first = chain.parts[0].link;
    const Vector3 from = chain.effectorPosition() - chain.pivot(0);
    const Vector3 to = target - chain.pivot(0);
    if (turnsFreely(first)) {
        const Eigen::AngleAxisd arc = arcBetween(from, to, Vector3::UnitY());
        turnFreely(chain, 0, {arc.angle() * smoothstep(0, pi / 2, arc.angle()), arc.axis()});
    } else if (turnsAboutOneAxis(first)) {
        const Vector3 axis = worldAxis(chain, 0);
        const double angle = angleAbout(axis, from, to);
        // Near the axis, the way round means nothing.
        const double lever = std::min(from.cross(axis).norm(), to.cross(axis).norm());
        turnAboutOwnAxis(first,
                         angle * smoothstep(0, pi / 2, std::abs(angle)) * smoothstep(0, 0.05 * chain.length(), lever));
    }
    first.clamp();
}

} // namespace

void solveLeastSquares(Chain &chain, const Vector3 &target, Start start)
{
    if (start == Start::FromRest && chain.length() > 0) {
        preBend(chain, target);
        preAim(chain, target);
    }
    Solver solver(chain, target);
    const Pose first = solver.pose();
    Pose best = first;
    double least = solver.descend(best);

    constexpr int mostTries = 40;
    constexpr double goodEnough = 1e-4;
    const double possible = solver.leastPossible();
    std::minstd_rand random; // NOLINT(bugprone-random-generator-seed): every solve must try the same poses.
    for (int tried = 0; tried < (possible > 0 ? 4 : mostTries) && least > possible + goodEnough; ++tried) {
        Pose other = solver.scattered(first, random);
        const double distance = solver.descend(other, 0.005);
        // A far pose is worth its jump only if it meets the target or is much nearer.
        if (distance <= goodEnough || distance < least - 0.05) {
            best = std::move(other);
            least = solver.descend(best);
        }
    }
    solver.show(best);
}

} // namespace marey::kinematics
