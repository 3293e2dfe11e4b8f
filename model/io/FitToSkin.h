#pragma once

#include "model/eval/characters/Binding.h"
#include "model/eval/looks/BoundMesh.h"

namespace marey::io {

/// Measures a model's joints by the vertices that each moves most, since a file gives its bones no ends and no
/// thickness. It changes nothing that moves a vertex.
class SkinFitter
{
public:
    SkinFitter(const scene::Scene &scene, const scene::Catalog &catalog);

    /// By bone: whether any vertices are its.
    std::vector<bool> skinnedBones(const eval::Binding &binding) const;
    /// Gives a tip to each joint that no other follows, and a radius to every joint that has vertices.
    scene::Scene withBones(scene::Scene scene) const;
    /// Puts the tip of each foot at the front of its sole, so that what stands the bones on the floor stands the skin
    /// on it.
    scene::Scene withSoles(scene::Scene scene, const eval::Binding &binding) const;

private:
    /// By node: its vertices, in its own axes.
    std::vector<std::vector<Eigen::Vector3f>> m_points;
};

} // namespace marey::io
