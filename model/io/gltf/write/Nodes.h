#pragma once

#include "model/eval/characters/EvaluatedPose.h"
#include "model/io/gltf/write/Rest.h"

namespace marey::io::gltf {

/// The scene's nodes as a skeleton, with a bone for each. A capture with another up axis has its joints' axes turned
/// so that Y is up in them too, and no node is left lying on its back.
class Nodes
{
public:
    /// A run of the poses' extras: the morph weights of a node's mesh.
    struct Weights {
        int node = 0;
        int first = 0;
        int count = 0;
    };

    /// `shapes` has a mesh for some nodes. One that has a size gets a further node, which gives the poses one more
    /// scale.
    Nodes(const eval::CompiledScene &compiled, const Rest &rest, const std::map<int, int> &shapes);

    /// `watch` is shown each frame.
    eval::EvaluatedPose source(const eval::CompiledScene &compiled,
                               const std::function<void(const eval::Frame &)> &watch = {}) const;
    /// What the nodes have where no animation plays. Joints, and all of a model, are at rest, and the others as at the
    /// rest's time.
    const animation::Pose &still() const { return m_still; }
    /// The nodes whose meshes have sizes, and the slots of those.
    const std::vector<std::pair<int, int>> &sized() const { return m_sized; }
    const std::vector<Weights> &weights() const { return m_weights; }
    /// From the node's exported axes to its own.
    kinematics::Quaternion axesOf(int node) const;

private:
    void standUp(const eval::CompiledScene &compiled, animation::Pose &pose) const;
    void findStill(const eval::CompiledScene &compiled, const Rest &rest);

    eval::Binding m_binding;
    /// By node, where they differ.
    std::map<int, kinematics::Quaternion> m_axes;
    /// The models that are turned upright as a whole, and by what.
    std::map<int, kinematics::Quaternion> m_uprights;
    std::vector<std::pair<int, int>> m_sized;
    std::vector<Weights> m_weights;
    std::vector<int> m_blinking;
    animation::Pose m_still;
};

} // namespace marey::io::gltf
