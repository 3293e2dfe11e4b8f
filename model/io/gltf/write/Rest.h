#pragma once

#include "model/eval/Frame.h"
#include "model/eval/looks/BoundMesh.h"
#include "model/eval/looks/Drawables.h"

namespace marey::io::gltf {

/// The slot of the three numbers that stretch a node's shape but not its children, if its kind has such.
std::optional<int> sizeSlot(const scene::NodeKind &kind);

/// Whether the slot is among those that place or hide the node, its size or its morph weights: all that glTF can
/// animate.
bool isMotion(const eval::CompiledNode &node, int slot);

/// Whether a curve or a clip drives any of the three numbers from `slot` on.
bool isDriven(const eval::CompiledNode &node, int slot);

/// A scene with no clips, walks, motion curves, limits, IK or constraints, and with every scale and size 1. Shapes are
/// taken from it and skins are bound in it: each of its transforms has an inverse, even where the scene scales by zero.
class Rest
{
public:
    /// Colours and the like are as at `time`.
    Rest(const eval::CompiledScene &moving, double time);
    Q_DISABLE_COPY_MOVE(Rest)
    ~Rest() = default;

    const eval::Frame &frame() const { return m_frame; }
    const eval::Drawables &drawables() const { return m_drawables; }
    /// Those of the scene that moves.
    const std::vector<eval::BoundMesh> &meshes() const { return m_meshes; }
    /// Whether it is a joint that capsules are written for: one that is in no model and wears no mannequin.
    bool isBareJoint(int node) const;
    /// The nodes whose mesh is another at another time.
    const std::vector<int> &deforming() const { return m_deforming; }

private:
    eval::CompiledScene m_compiled;
    std::vector<eval::BoundMesh> m_meshes;
    std::vector<bool> m_isCovered;
    eval::Frame m_frame;
    eval::Drawables m_drawables;
    std::vector<int> m_deforming;
};

} // namespace marey::io::gltf
