#pragma once

#include "model/motion/Leg.h"

namespace marey::motion {

/// Where a character is on its way, in its own axes.
struct Placement {
    Vector3 place = Vector3::Zero();
    /// Radians about Y, from +Z.
    double heading = 0;
    double scale = 1;

    kinematics::Transform transform() const
    {
        return kinematics::Transform(Eigen::Translation3d(place) * yaw(heading) * Eigen::Scaling(scale));
    }
};

/// Where a foot is planted, in the axes of placements, and for which seconds.
struct Footprint {
    int side = 0;
    Vector3 heel;
    Vector3 toe;
    double from = 0;
    double to = 0;
};

/// A point in the axes of placements, and how much it counts, from 0 to 1.
struct Cue {
    Vector3 place = Vector3::Zero();
    double weight = 0;
};

/// What the left hand and the right reach for, and what the head looks at.
using Cues = std::array<Cue, 3>;

/// A character's whole motion, planned once and then posed at any time. Immutable, and safe to use from any thread.
class Performance
{
public:
    virtual ~Performance() = default;

    virtual const Rig &rig() const = 0;
    /// Sets `pose`, in the axes of the placement that it returns. `scratch` saves allocation, and is left undefined.
    virtual Placement pose(double time, const Cues &cues, LocalPose &pose, WorldPose &scratch) const = 0;

    /// Its two legs if it holds their feet in place, so that they stay held when keys move the hips; otherwise none.
    virtual std::span<const Leg> plantedLegs() const { return {}; }
    /// Each foot's, in rising time.
    virtual std::vector<Footprint> footprints() const { return {}; }
};

} // namespace marey::motion
