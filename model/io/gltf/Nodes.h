#pragma once

#include "model/eval/characters/EvaluatedPose.h"
#include "model/io/gltf/Asset.h"
#include "model/io/gltf/Rest.h"

namespace marey::io::gltf {

/// The scene's nodes as a skeleton, with a bone for each. A character with another up axis has its joints' axes turned
/// so that Y is up in them too, and no node is left lying on its back.
class Nodes
{
public:
    /// Adds them to the asset under the same indices, with their meshes. Joints stand in their rest pose, and all else
    /// as at the rest's time. A mesh that has a size gets a further node, which gives the poses one more scale.
    Nodes(Asset &asset, const eval::CompiledScene &compiled, const Rest &rest, const std::map<int, int> &meshes);

    /// `watch` is shown each frame.
    eval::EvaluatedPose source(const eval::CompiledScene &compiled,
                               const std::function<void(const eval::Frame &)> &watch = {}) const;
    /// What the asset's nodes have where no animation plays.
    const animation::Pose &still() const { return m_still; }
    kinematics::Transform world(const eval::Frame &frame, int node) const;

private:
    void standUp(const eval::CompiledScene &compiled, animation::Pose &pose) const;

    eval::Binding m_binding;
    /// By node, where they differ: from its exported axes to its own.
    std::map<int, kinematics::Quaternion> m_axes;
    /// The nodes whose meshes have sizes, and the slots of those.
    std::vector<std::pair<int, int>> m_sized;
    animation::Pose m_still;
};

} // namespace marey::io::gltf
