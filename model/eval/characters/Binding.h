#pragma once

#include "model/animation/Motion.h"
#include "model/scene/Capture.h"
#include "model/scene/Catalog.h"

namespace marey::eval {

class Frame;

/// A Skeleton of a scene's nodes, and the node that each of its bones stands for. It is cheap to make, however long the
/// clips.
class Binding
{
public:
    enum class Nodes {
        /// Its joints and the nodes between them, with any scale, hinges and other channels that its clips drive.
        All,
        /// Its joints alone, for poses that have all the rest worked in.
        Joints,
    };

    /// `character` is the index of a character, or of any other node with strips.
    Binding(const scene::Scene &scene, const scene::Catalog &catalog, int character, Nodes nodes = Nodes::All);
    /// A bone for each of these nodes, whose indices rise; Scene::noNode stands for the world. `tipOf` gives the node
    /// at which a bone ends: its own, for its `tip`, or one below it, or Scene::noNode. It plays nothing, and is no
    /// humanoid.
    Binding(const scene::Scene &scene, const scene::Catalog &catalog, std::span<const int> nodes,
            const std::function<int(int node)> &tipOf);

    /// Each joint that no other follows has its tip after it, if it has one. The humanoid map is as the joints' `part`
    /// properties say; of two that claim a part, the first has it.
    const animation::Skeleton &skeleton() const { return *m_skeleton; }
    const Shared<animation::Skeleton> &sharedSkeleton() const { return m_skeleton; }
    const animation::HumanoidMap &humanoid() const { return m_skeleton->humanoid; }
    /// Without its names, in which duplicates differ and on which no plan depends.
    animation::Skeleton namelessSkeleton() const;
    /// The index of the bone's node; for a tip, usually of its joint.
    int nodeOf(int bone) const { return m_nodes[bone]; }
    /// Where its node has the bone's translation: that of the node itself, or its tip.
    int slotOf(int bone) const
    {
        return bone > 0 && m_nodes[bone] == m_nodes[bone - 1] ? m_tipSlot : scene::translationSlot;
    }

    /// The frames that a strip plays, with no keys, limits or IK.
    Result<animation::Motion> motionOf(const scene::PlayedClip &played) const;
    /// The scene's times at which the strips begin and end; both zero with none.
    Interval playedTimes() const;

    /// Spread evenly over the strips, clear of their ends; or over a clip that it keeps; or else the reference pose.
    std::vector<animation::Pose> playedPoses(int count = 12) const;
    /// Radians about Y from +Z to straight ahead, which for a model is the way that it was built facing.
    double facing() const;
    /// These are in the character's own axes, before its up axis is turned.
    animation::Positions restPositions() const;
    std::vector<animation::Positions> playedPositions() const { return positionsOf(playedPoses()); }
    /// Whether the first strip plays its clip's frame 0, and `parts` show a lone T-pose there.
    bool startsWithTPose(const animation::HumanoidMap &parts) const;

    /// As evaluated. The frame must be of the same scene.
    kinematics::Vector3 worldPosition(const Frame &frame, int bone) const;
    animation::Positions worldPositions(const Frame &frame) const;

private:
    /// At the frame of each strip that is nearest to each time.
    std::vector<animation::Pose> posesAt(std::span<const scene::PlayedClip> played,
                                         std::span<const double> times) const;
    std::vector<animation::Positions> positionsOf(std::span<const animation::Pose> poses) const;

    Shared<animation::Skeleton> m_skeleton;
    std::vector<int> m_nodes;
    std::vector<scene::PlayedClip> m_played;
    /// With no strips, the first clip of its library.
    scene::ClipPtr m_kept;
    bool m_isModel = false;
    int m_tipSlot;
};

} // namespace marey::eval
