#pragma once

#include "model/kinematics/Ik.h"

namespace marey::kinematics {

/// The closed form that every limb is solved with: the law of cosines, for two bones that meet at a hinge and need not
/// be square to it. Bends are radians about the hinge's axis, from where the limb is straightest.
class TwoBones
{
public:
    /// Of no length.
    TwoBones() = default;
    /// Each runs from its start to its end, as it lies now. `axis` has unit length.
    TwoBones(const Vector3 &upper, const Vector3 &lower, const Vector3 &axis);

    double bend() const { return m_bend; }
    /// From the start of the one to the end of the other, at a bend.
    double reach(double bend = 0) const { return std::sqrt(std::max(0.0, m_mean + m_swing * std::cos(bend))); }
    /// The bend, from 0 to pi, that comes nearest to this reach.
    double bendFor(double reach) const
    {
        return m_swing > 0 ? std::acos(std::clamp((reach * reach - m_mean) / m_swing, -1.0, 1.0)) : 0;
    }

private:
    /// The squared reach is the mean plus the swing times the bend's cosine.
    double m_mean = 0;
    double m_swing = 0;
    double m_bend = 0;
};

/// If just two of the chain's joints move the effector, and they form a limb (a free joint over a free or a one-axis
/// one, or two parallel hinges), poses them in closed form and clamps them to their limits. Returns the point aimed at:
/// the target, drawn in to what the limb can reach. Otherwise changes nothing.
std::optional<Vector3> solveTwoBone(Chain &chain, const IkGoal &goal);

} // namespace marey::kinematics
