#pragma once

#include "model/base/Progress.h"
#include "model/sources/retarget/CopyPose.h"
#include "model/sources/retarget/Quality.h"

#include <functional>

namespace marey::animation::retarget {

/// A humanoid's motion, to be put on another.
struct Performance {
    /// It must pass requireHumanoid.
    Skeleton skeleton;
    Motion motion;
    /// A model was animated on the floor at zero, and forwards is the way that it was built facing. A capture's floor
    /// is found, and forwards is +Z.
    bool isModel = false;
    /// The user's, in place of those that would be detected.
    std::optional<std::vector<Stance>> stances;
    /// It came with a mesh, so it may be an animator's, whose feet slide and hover on purpose.
    bool isKeyed = false;
};

/// Spread evenly over the motion; by default enough for a few from each of many steps.
std::vector<Pose> somePoses(const Motion &motion, int most = 150);
/// The height of the floor under a capture, whose figure this is.
double floorOf(const Performance &source, const Figure &figure);

struct Options {
    /// Without, the pose is only copied.
    bool keepsContacts = true;
    /// By seconds from the first frame. May be null.
    std::function<Spacing(double)> spacing;
};

struct Retargeted {
    /// Of the body's rig.
    Motion motion;
    /// Each foot's rise in time. They are in seconds from the first frame, and in the rig's model space.
    std::vector<Footprint> footprints;
    Quality quality;
};

/// Puts a motion on a body, at the same rate: it copies the pose, fits the arms, plants what the source plants, and
/// spreads the twist. A cycle stays a cycle. It fails only if it is cancelled or too long, and warns of stiff limbs.
Result<Retargeted> retarget(const Performance &source, const Body &body, const Options &options, Progress &progress);

/// Plays a retargeted motion, from time zero.
class Player final : public PoseSource
{
public:
    Player(std::shared_ptr<const Body> body, Retargeted retargeted, bool holdsFeet);

    const Skeleton &skeleton() const override { return m_body->rig; }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return m_planter ? &*m_planter : nullptr; }
    std::vector<Footprint> footprints() const override { return m_retargeted.footprints; }
    const Quality &quality() const { return m_retargeted.quality; }

private:
    std::shared_ptr<const Body> m_body;
    Retargeted m_retargeted;
    std::optional<Planter> m_planter;
};

} // namespace marey::animation::retarget
