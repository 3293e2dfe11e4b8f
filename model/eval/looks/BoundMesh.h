#pragma once

#include "model/assets/PosedMesh.h"
#include "model/eval/Frame.h"

namespace marey::eval {

/// A model's mesh, or a character's mannequin, with the nodes that move it.
struct BoundMesh {
    assets::PosedMesh posed(const Frame &frame) const;

    int node = 0;
    assets::MeshPtr mesh;
    /// By its skin's joint; empty with no skin. Where a joint is gone, the nearest one above it stands in.
    std::vector<int> joints;
    std::vector<kinematics::Transform> inverseBinds;
    bool isMannequin = false;
};

/// In the order of their nodes, hidden or not. A skin finds its joints by key, within its mesh's character.
std::vector<BoundMesh> bindMeshes(const CompiledScene &compiled);

/// By node: whether it is a joint that lies inside one of these meshes that is visible, and so has no capsules.
std::vector<bool> coveredJoints(const CompiledScene &compiled, std::span<const BoundMesh> meshes);

} // namespace marey::eval
