#pragma once

#include "model/animation/Smooth.h"
#include "model/contacts/Foot.h"
#include "model/contacts/Planter.h"
#include "model/sources/walk/Course.h"

namespace marey::animation {

/// When a foot lands and leaves, in cycles. The left foot's stance is centred near a quarter, and the right's near
/// three quarters.
struct StancePhases {
    double on = 0;
    double off = 0;
    /// When, after landing, one of its joints is still.
    double still = on;
    /// Seconds for which it stays down after the other foot is still, however fast it walks; zero in a run.
    double overlap = 0;
    /// From the body to its footprint when it stands.
    Vector3 standing = Vector3::Zero();
};

/// The phase at which the body passes over a foot's first footprint.
constexpr double midStance(int side)
{
    return 0.25 + 0.5 * side;
}

/// From 0 at either end of a swing to 1 in its middle.
inline double aloftShare(double share)
{
    return ease(share, 0, 0.3) * ease(share, 1, 0.7);
}

/// Where each foot is put down along a course. A footprint is the placement of the body as it passes over it, so a
/// foot has the same offset from all of them.
class Footsteps
{
public:
    struct State {
        Footing footing() const { return isPlanted ? Footing::Planted : Footing::Lifted; }

        /// A footprint, or on the way from one to the next.
        Placement print;
        bool isPlanted = true;
        /// How far through the stance or the swing, from 0 to 1.
        double share = 0;
        /// From one footprint to the next, in their axes: of this swing, or of those either side of this stance in
        /// turn.
        Vector3 stride = Vector3::Zero();
        /// From level to the ground's slope.
        Quaternion tilt = Quaternion::Identity();
        /// From 0 on smooth ground to 1 on the way over an edge, or to or from one.
        double stairs = 0;
        /// Counts this foot's footprints. In a swing, it is the one that was left.
        int step = 0;
    };

    using Stances = std::function<StancePhases(int side, const Course::Pace &pace)>;

    /// A foot's origin, heel, ball and toe, in the axes and the scale of its footprint.
    struct Sole {
        Vector3 origin;
        /// From the origin.
        std::array<Vector3, 3> points;
    };
    /// The sole as it is held in a state and at a time, or as it lies flat.
    using Soles = std::function<Sole(int side, const State &state, double time, bool isFlat)>;

    /// At a rest both feet are down, and no further than `stagger` metres from where they stand.
    Footsteps(const Course &course, const Stances &stances, double stagger);

    /// If the course has ground: puts each footprint where the whole sole lies on it, lifts each swing over what is in
    /// its way, and gives the course the height of the footprints.
    void fitToGround(Course &course, const Soles &soles);

    State at(int side, double phase) const;

    int stepCount(int side) const { return static_cast<int>(m_steps[side].size()); }
    /// As the body passes over the footprint.
    const Course::Pace &paceOf(int side, int step) const { return m_steps[side][step].pace; }
    std::vector<Footprint> footprints(const Course &course, const Soles &soles) const;

private:
    struct Step {
        StancePhases stance;
        Placement print;
        Course::Pace pace;
        /// When the body passes over it.
        double phase = 0;
        Quaternion tilt = Quaternion::Identity();
        /// Of the swing to the next: as State has them, and the metres that it is raised by at evenly spaced shares, if
        /// any.
        Vector3 stride = Vector3::Zero();
        double stairs = 0;
        std::vector<double> lifts;
    };

    State stanceOf(int side, int step) const;
    State swingOf(int side, int step, double share) const;
    void measureStrides();
    void placeOnGround(const Course &course, const Soles &soles);
    void clearGround(const Course &course, const Soles &soles, int side, int number);

    std::array<std::vector<Step>, 2> m_steps;
};

/// A foot's target, given about its origin, in the axes of the body. The origin is at `offset` from the footprint, and
/// all three have the body's scale.
FootTarget targetFrom(const Placement &body, const Footsteps::State &step, const Vector3 &offset,
                      const FootTarget &own);

} // namespace marey::animation
