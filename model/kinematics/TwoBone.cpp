#include "model/kinematics/TwoBone.h"

#include "model/kinematics/Turning.h"

#include <algorithm>
#include <cmath>

namespace marey::kinematics {

namespace {

using std::numbers::pi;

/// The indices of the parts that can move the effector. A wrist that only twists about its own bone cannot.
std::vector<std::size_t> movingParts(const Chain &chain)
{
    const Vector3 end = chain.effectorPosition();
    const double negligible = 1e-4 * chain.length();
    std::vector<std::size_t> moving;
    for (std::size_t i = 0; i < chain.parts.size(); ++i) {
        const Link &link = chain.parts[i].link;
        const Vector3 arm = end - chain.pivot(i);
        const double lever = turnsAboutOneAxis(link) ? arm.cross(worldAxis(chain, i)).norm() : arm.norm();
        if (link.freedomCount() > 0 && (link.slides() || lever > negligible))
            moving.push_back(i);
    }
    return moving;
}

/// How far short of full reach to stop, for a target that is `gap` short of it. Both are in widths of the soft zone. A
/// gap of `now`, which is where the effector is, is kept. A knee's bend goes as the root of the result, and that root's
/// slope stays near 1 at most.
double easedGap(double gap, double now)
{
    constexpr double nearlyStraight = 0.25;
    const double bend = std::sqrt(now);
    if (gap < now)
        return now > 0 ? now * std::exp((gap - now) / std::max(now, bend / 2)) : 0;
    // A limb that is posed straight has no room to fall short, so it makes up its bend more slowly instead.
    const double exactFrom = 1 - 3 * now;
    if (now >= nearlyStraight || gap >= exactFrom)
        return gap;
    const double span = exactFrom - now;
    const double t = (gap - now) / span;
    const double end = std::sqrt(exactFrom);
    const double eased = std::lerp(bend, end, t * t * (3 - 2 * t)) + span * t * (1 - t) * (1 - t - t / (2 * end));
    return eased * eased;
}

/// The distance to aim for. A target at the `current` distance stays put.
double softened(double distance, double current, double reach, double softness)
{
    const double zone = reach * softness;
    if (!(zone > 0))
        return std::min(distance, reach);
    return reach - zone * easedGap((reach - distance) / zone, std::clamp((reach - current) / zone, 0.0, 1.0));
}

class Limb
{
public:
    Limb(Chain &chain, std::size_t upper, std::size_t lower)
        : m_chain(chain), m_upper(upper), m_lower(lower), m_root(chain.pivot(upper))
    {}

    Vector3 solve(const IkGoal &goal)
    {
        const bool planar = !turnsFreely(link(m_upper));
        const Vector3 axis = turnsFreely(link(m_lower)) ? bendAxis(goal) : worldAxis(m_chain, m_lower);
        Vector3 wanted = goal.target - m_root;
        // Hinges cannot move the effector along their axis.
        const Vector3 depth = planar ? Vector3(axis * axis.dot(end())) : Vector3::Zero();
        if (planar)
            wanted += depth - axis * axis.dot(wanted);

        const TwoBones bones(knee(), end() - knee(), axis);
        const double bend = bones.bendFor(softened(wanted.norm(), end().norm(), bones.reach(), goal.softness));
        const double bentNow = bones.bend();
        const double side = chooseSide(goal, axis, wanted, bend, bentNow);
        turn(m_lower, axis, side * bend - bentNow);
        link(m_lower).clamp();

        Vector3 aim = depth + directionOr(wanted - depth, directionOr(end() - depth, axis)) * (end() - depth).norm();
        if (planar) {
            turn(m_upper, axis, angleAbout(axis, end(), aim));
        } else {
            const Eigen::AngleAxisd arc = arcBetween(end(), aim, axis);
            turnFreely(m_chain, m_upper, arc);
            if (goal.pole && !aim.isZero())
                faceThePole(aim.normalized(), *goal.pole - m_root, -side * (arc * axis).cross(aim));
            if (goal.swivel != 0 && !aim.isZero())
                turnFreely(m_chain, m_upper, {goal.swivel, aim.normalized()});
        }
        link(m_upper).clamp();
        return m_root + aim;
    }

private:
    Link &link(std::size_t part) const { return m_chain.parts[part].link; }
    /// These are measured from the root.
    Vector3 knee() const { return m_chain.pivot(m_lower) - m_root; }
    Vector3 end() const { return m_chain.effectorPosition() - m_root; }

    /// For a free lower joint: the axis that it is bent about or, if it is straight, one that points it at the pole.
    Vector3 bendAxis(const IkGoal &goal) const
    {
        if (goal.bendAxis)
            return *goal.bendAxis;
        const Vector3 along = directionOr(knee(), Vector3::UnitX());
        const Vector3 bent = along.cross(directionOr(end() - knee(), along));
        if (bent.norm() > 1e-6)
            return bent.normalized();
        const Matrix3 own = m_chain.parentWorld(m_lower).linear();
        const Vector3 any =
            directionOr((own * link(m_lower).state.link.unitOrthogonal()).cross(along), along.unitOrthogonal());
        return goal.pole ? directionOr((*goal.pole - m_root).cross(along), any) : any;
    }

    /// 1 or -1: which way to bend about the axis. The limits decide first, then a pole or a bend axis, then the side
    /// that it is on.
    double chooseSide(const IkGoal &goal, const Vector3 &axis, const Vector3 &wanted, double bend, double bentNow) const
    {
        const Link &lower = link(m_lower);
        if (turnsFreely(lower))
            return 1;
        double preferred = bentNow < -1e-9 ? -1 : 1;
        if (goal.bendAxis)
            preferred = axis.dot(*goal.bendAxis) < 0 ? -1 : 1;
        if (goal.pole && !turnsFreely(link(m_upper)))
            preferred = axis.dot(wanted.cross(*goal.pole - m_root)) > 0 ? -1 : 1;

        // A knee that may be overstretched a little would otherwise snap from one side to the other at that limit.
        const double straight = lower.freedoms()[0] - bentNow;
        const auto room = [&](double side) {
            return std::min(pi, side > 0 ? lower.range(0).max - straight : straight - lower.range(0).min);
        };
        const bool isMainSide = room(preferred) >= room(-preferred) / 4;
        return isMainSide && (room(preferred) >= bend || room(preferred) >= room(-preferred)) ? preferred : -preferred;
    }

    void turn(std::size_t part, const Vector3 &axis, double radians) const
    {
        if (turnsFreely(link(part)))
            turnFreely(m_chain, part, {radians, axis});
        else
            turnAboutOwnAxis(link(part), worldAxis(m_chain, part).dot(axis) < 0 ? -radians : radians);
    }

    /// `outwards` is where the knee would go if bent, which holds for a straight limb too.
    void faceThePole(const Vector3 &direction, const Vector3 &pole, const Vector3 &outwards) const
    {
        const bool isStraight = knee().cross(direction).norm() <= 1e-6 * knee().norm();
        turnFreely(m_chain, m_upper, {angleAbout(direction, isStraight ? outwards : knee(), pole), direction});
    }

    Chain &m_chain;
    std::size_t m_upper;
    std::size_t m_lower;
    Vector3 m_root;
};

} // namespace

TwoBones::TwoBones(const Vector3 &upper, const Vector3 &lower, const Vector3 &axis)
    : m_mean(upper.squaredNorm() + lower.squaredNorm() + 2 * upper.dot(axis) * lower.dot(axis)),
      m_swing(2 * std::sqrt(upper.cross(axis).squaredNorm() * lower.cross(axis).squaredNorm())),
      m_bend(angleAbout(axis, upper, lower))
{}

std::optional<Vector3> solveTwoBone(Chain &chain, const IkGoal &goal)
{
    const std::vector<std::size_t> moving = movingParts(chain);
    if (moving.size() != 2 || (chain.pivot(moving[1]) - chain.pivot(moving[0])).norm() <= 1e-4 * chain.length())
        return std::nullopt;
    const Link &upper = chain.parts[moving[0]].link;
    const Link &lower = chain.parts[moving[1]].link;
    const bool hinges = turnsAboutOneAxis(upper) && turnsAboutOneAxis(lower) &&
                        worldAxis(chain, moving[0]).cross(worldAxis(chain, moving[1])).norm() < 1e-9;
    if (!hinges && !(turnsFreely(upper) && (turnsFreely(lower) || turnsAboutOneAxis(lower))))
        return std::nullopt;

    // Under an uneven scale the bones change length as they turn, so the closed form is only a guess that heeds the
    // pole or the bend axis. Scales of one that were stored as floats are a few millionths off.
    const Matrix3 axes = chain.parentWorld(moving[1]).linear();
    const Matrix3 stretch = axes.transpose() * axes;
    const bool isRigid = stretch.isApprox(stretch(0, 0) * Matrix3::Identity(), 1e-4);
    if (!isRigid && !goal.pole && !goal.bendAxis)
        return std::nullopt;
    const Vector3 aimedAt = Limb(chain, moving[0], moving[1]).solve(goal);
    return isRigid ? aimedAt : goal.target;
}

} // namespace marey::kinematics
