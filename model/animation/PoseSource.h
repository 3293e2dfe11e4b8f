#pragma once

#include "model/animation/ModelPose.h"

#include <memory>

namespace marey::animation {

class Planter;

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

/// Whether a foot bears weight.
enum class Footing { Unknown, Planted, Lifted };

/// What a source knows at one time besides the pose.
struct BodyState {
    /// The pose's model space lies here.
    Placement placement;
    /// The left, then the right.
    std::array<Footing, 2> feet{};
    /// It only idles, where it stands.
    bool isResting = false;
};

/// Whatever gives a skeleton a pose at any time: a clip, a sequence, a walk. One source may feed another. It is planned
/// when it is made, and is then a pure function of time; unless it says otherwise, any thread may use it.
class PoseSource
{
public:
    virtual ~PoseSource() = default;

    virtual const Skeleton &skeleton() const = 0;
    /// Sets `pose`. `scratch` saves allocation, and is left undefined.
    virtual BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const = 0;
    /// Set if it holds its feet in place, so that they stay held when keys move the hips.
    virtual const Planter *planter() const { return nullptr; }
    /// Each foot's, in rising time.
    virtual std::vector<Footprint> footprints() const { return {}; }
};

using SourcePtr = std::shared_ptr<const PoseSource>;

} // namespace marey::animation
