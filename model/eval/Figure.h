#pragma once

#include "model/eval/CapturedJoint.h"
#include "model/motion/Rig.h"
#include "model/scene/Catalog.h"

namespace marey::eval {

class Frame;

/// A character's joints as the plain arrays that model/motion works on. It is cheap to make, however long the take.
class Figure
{
public:
    /// `character` is a node's index.
    Figure(const scene::Scene &scene, const scene::Catalog &catalog, int character);

    /// The joints that hang from the character through joints alone, each leaf followed by its tip if it has one.
    const motion::Skeleton &skeleton() const { return m_skeleton; }
    /// The index of the point's node; for a tip, of its joint.
    int nodeOf(int point) const { return m_bones[point].node; }
    /// As the joints' `part` properties say. Of two that claim a part, the first has it.
    const motion::Body &body() const { return m_body; }

    /// In the character's own axes, before its up axis is turned, with no keys, limits or IK.
    motion::Pose restPose() const;
    /// Captured poses spread evenly over the strips, clear of their ends; with no strip, the rest pose.
    std::vector<motion::Pose> capturedPoses(int count = 12) const;
    /// The evaluated pose, in the world. The frame must be of the same scene.
    motion::Pose worldPose(const Frame &frame) const;

    /// The skeleton with its freedoms and its rest pose.
    motion::Rig rig() const;
    /// The samples that one of the character's strips plays, with no keys, limits or IK.
    motion::Take take(const scene::Strip &strip, const scene::Clip &clip) const;

    /// The scene's times at which the strips begin and end; both zero with none.
    scene::Interval playedTimes() const { return m_played; }
    /// Whether the first strip plays its clip's frame 0, and `parts` show a lone T-pose there.
    bool startsWithTPose(const motion::Body &parts) const;

private:
    struct Bone {
        int node = 0;
        CapturedJoint capture;
        /// A joint's translation, or a tip, and its slot.
        kinematics::Vector3 offset;
        int offsetSlot = 0;
        kinematics::Quaternion rotation = kinematics::Quaternion::Identity();
        motion::Freedom freedom;
    };

    void addJoint(const scene::Scene &scene, const scene::NodeKind &kind, int index, int parent);
    void readParts(const scene::Scene &scene, const scene::NodeKind &kind);
    motion::Pose pose(std::optional<double> time) const;
    /// Appends the bone as a frame of a take has it, or at rest with no take.
    static void append(motion::LocalPose &pose, const Bone &bone, const CapturedJoint::Take *take, int frame);
    void standUp(motion::LocalPose &pose) const;

    motion::Skeleton m_skeleton;
    std::vector<Bone> m_bones;
    motion::Body m_body;
    kinematics::Quaternion m_upright;
    scene::Interval m_played{0, 0};
    /// Those of the first strip's first few samples, if it starts with its clip.
    std::vector<double> m_firstTimes;
};

/// The indices of the nodes that have joints of a capture below them: those of the character kind.
std::vector<int> charactersOf(const scene::Scene &scene);

} // namespace marey::eval
