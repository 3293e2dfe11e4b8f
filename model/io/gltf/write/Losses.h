#pragma once

#include "model/io/gltf/write/Rest.h"

#include <set>

namespace marey::io::gltf {

/// Watches the exported frames for what glTF cannot hold.
class Losses
{
public:
    /// Both must outlive this.
    Losses(const eval::CompiledScene &compiled, const Rest &rest);

    void watch(const eval::Frame &frame);
    /// One for each kind of loss, naming its nodes.
    Warnings warnings() const;

private:
    struct Number {
        int node = 0;
        int slot = 0;
    };

    /// A drawn bone from a joint's parent to the joint.
    struct Bone {
        int joint = 0;
        kinematics::Vector3 atRest;
    };

    const eval::CompiledScene &m_compiled;
    const Rest &m_rest;
    /// Keyed, of something that is exported, and not yet seen to change.
    std::vector<Number> m_frozen;
    std::vector<Bone> m_bones;
    /// Those that inherit a scale.
    std::vector<int> m_mayShear;
    /// Nodes, by the label of the property that changes.
    std::map<QString, std::set<int>> m_changing;
    std::set<int> m_sheared;
    std::set<int> m_stretched;
};

} // namespace marey::io::gltf
