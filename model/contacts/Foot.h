#pragma once

#include "model/contacts/Planter.h"

namespace marey::animation {

/// How a foot is held against its footprint. With only a pitch, it rolls on the ground without slipping: on its heel
/// below zero, and above zero on its ball and then on its toes.
struct FootPose {
    /// Radians that the heel is raised.
    double pitch = 0;
    /// How far the toes bend as they would on the ground, from 0 to 1.
    double curl = 1;
    /// From pitching about the ball, at 0, to pitching about the heel, at 1.
    double onHeel = 0;
    /// Metres, in the footprint's axes.
    Vector3 lift = Vector3::Zero();
    /// A further turn about the ankle, as a rotation vector.
    Vector3 twist = Vector3::Zero();

    static FootPose planted(double pitch) { return {pitch, 1, pitch < 0 ? 1.0 : 0.0}; }
};

/// A foot as a rigid sole with hinged toes. Its own origin is on the floor under the ankle.
class Foot
{
public:
    /// `flat` is a pose in which the foot lies flat, turned out as it will be on a footprint that heads along +Z.
    /// `fps` is the lowest rate at which it is likely to be looked at.
    Foot(const Skeleton &skeleton, const Leg &leg, Pose flat, double fps = 24);

    /// Radians. Once the toes have come down this far, the ball has stopped moving over the ground; the heel, which no
    /// joint marks, gives a few millimetres instead. Coarse frames need that to be sooner.
    double ballStill() const { return m_ballStill; }

    /// About the foot's origin.
    FootTarget target(const FootPose &pose) const;
    /// The height of its lowest joint or tip, or of its heel.
    double lowest(const FootPose &pose) const;
    /// Its heel, its ball and its toe, about its origin.
    std::array<Vector3, 3> outline(const FootPose &pose) const;

    /// Sets the joints below the ankle.
    void setToes(const FootPose &pose, Pose &local) const;

    /// The pitch and the twist that give the ankle this turn.
    FootPose poseOf(const Quaternion &turn) const;
    /// On the floor, about its origin.
    const Vector3 &heel() const { return m_heel; }
    const Vector3 &toe() const { return m_toe; }

private:
    /// One of the bones below the ankle when the foot lies flat.
    struct Part {
        int bone = 0;
        Quaternion turn;
        Vector3 offset;
        /// About the foot's origin.
        Vector3 place;
        bool isToe = false;
    };

    Quaternion pitched(double radians) const { return Quaternion(Eigen::AngleAxisd(radians, m_left)); }
    double toeBend(const FootPose &pose) const;

    double m_ballStill;
    /// The joint that bends the toes, or noBone.
    int m_toes = noBone;
    std::vector<Part> m_parts;
    /// What it pitches about, and the same in the axes of the toes' parent.
    Vector3 m_left = Vector3::UnitX();
    Vector3 m_toeAxis = Vector3::UnitX();
    Quaternion m_flatTurn;
    Vector3 m_ankle;
    Vector3 m_heel;
    Vector3 m_ball;
    Vector3 m_toe;
};

} // namespace marey::animation
