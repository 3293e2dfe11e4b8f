#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// An arm that swings, and reaches in closed form. All is in axes that turn with the chest, from the shoulder.
class Arm
{
public:
    /// It hangs towards `down`, as far as the body lets it, and from there swings: radians forwards at the shoulder,
    /// and of bend at the elbow.
    struct Swing {
        Vector3 down = -Vector3::UnitY();
        double forwards = 0;
        double bend = 0;
    };

    /// How the upper arm and the forearm are turned from the rest pose.
    struct Turns {
        Quaternion upper;
        Quaternion fore;
    };

    Arm(const Limb &joints, int side, const Positions &rest);

    double length() const { return m_upper + m_fore; }
    /// From 1 down to 0 as the target goes behind its back, or into the shoulder.
    double access(const Vector3 &target) const;
    /// `weight` of the way from the swing to having the wrist at the target, or pointing at it if that is too far. It
    /// is continuous in all three.
    Turns pose(const Swing &swing, const Vector3 &target, double weight) const;

private:
    double bendFor(double distance) const;

    double m_outwards;
    double m_upper;
    double m_fore;
    /// From the rest pose to hanging straight down.
    Turns m_hanging;
    /// The middle of the directions that it can take, and the turn from hanging to there with the elbow at ease.
    Vector3 m_middle;
    Quaternion m_toMiddle;
};

} // namespace marey::animation
