#pragma once

#include "model/sources/walk/Footsteps.h"
#include "model/sources/walker/Style.h"

namespace marey::animation {

/// A walker from the waist down at one time. Places and turns are in the axes of `body`.
struct Carriage {
    struct Step {
        FootPose pose;
        FootTarget target;
        Footing footing = Footing::Unknown;
    };

    Placement body;
    /// Radians round the cycle, from where the left heel lands.
    double beat = 0;
    /// How long its steps are: 0 on the spot, and 1 in an ordinary walk.
    double strideRatio = 0;
    /// From walking, at 0, to running.
    double running = 0;
    /// Radians that it is about to turn by.
    double turning = 0;
    /// The rotation vector that tips the trunk into its speed and its acceleration.
    Vector3 lean = Vector3::Zero();
    std::array<Step, 2> steps;
    Vector3 hips = Vector3::Zero();
    Quaternion hipsTurn = Quaternion::Identity();
};

/// The first two things that a walker decides: its footsteps, and then how its pelvis rides over them.
class Legwork
{
public:
    /// The course that suits these legs, but for the path's own speed, scale and times. It refers to `style`.
    static Course::Options courseOptions(const Skeleton &skeleton, const Style &style);

    Legwork(const Skeleton &skeleton, Style style, Course course);

    const Course &course() const { return m_course; }
    const Style &style() const { return m_style; }
    const Planter &planter() const { return m_planter; }
    const Foot &foot(int side) const { return m_feet[side]; }

    Carriage at(double time) const;
    /// How far the pelvis must come down for both feet to be reached with the knees bent by this many radians.
    double dropFor(const Carriage &carriage, double bend) const;
    std::vector<Footprint> footprints() const { return m_footsteps.footprints(m_course, soles()); }

private:
    Course::State stateAt(double time) const;
    Carriage::Step stepAt(int side, double time, const Course::State &state) const;
    FootPose footPose(int side, double time, const Course::State &state, const Footsteps::State &step) const;
    Footsteps::Soles soles() const;
    Vector3 offsetAt(int side, const Course::State &state, const Footsteps::State &step) const;
    void planEffort();
    void planSway();
    void planBob();

    Style m_style;
    Course m_course;
    Planter m_planter;
    std::vector<Foot> m_feet;
    Footsteps m_footsteps;
    /// From the pelvis to where each thigh starts, and from a footprint to each foot's origin and to below its ball.
    std::array<Vector3, 2> m_sockets;
    std::array<Vector3, 2> m_offsets;
    std::array<Vector3, 2> m_balls;
    /// Of the pelvis when it stands.
    double m_height = 0;
    /// At each of the course's samples.
    std::vector<double> m_strideRatios;
    std::vector<Vector3> m_leans;
    std::vector<Vector3> m_shifts;
};

} // namespace marey::animation
