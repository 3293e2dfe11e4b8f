#pragma once

#include "model/eval/Frame.h"

namespace marey::io::gltf {

/// A node's place in its parent, as glTF has it.
struct Pose {
    kinematics::Vector3 translation;
    kinematics::Quaternion rotation;
    kinematics::Vector3 scale;
};

/// Reads frames as glTF nodes. A character with another up axis has its joints' axes turned so that Y is up in them
/// too, and no node is left lying on its back.
class Poses
{
public:
    explicit Poses(const eval::CompiledScene &compiled);

    Pose local(const eval::Frame &frame, int node) const;
    kinematics::Transform world(const eval::Frame &frame, int node) const;

private:
    /// By node: from its exported axes to its own, where they differ.
    std::vector<std::optional<kinematics::Quaternion>> m_axes;
    /// By node: it or an ancestor may have a scale.
    std::vector<bool> m_scaled;
};

} // namespace marey::io::gltf
