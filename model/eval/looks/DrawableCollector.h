#pragma once

#include "model/eval/Frame.h"
#include "model/eval/looks/BoundMesh.h"
#include "model/eval/looks/Drawables.h"
#include "model/eval/simulation/SystemState.h"

namespace marey::eval {

/// Turns the nodes of one kind into drawables. It may keep what it made for one frame to use in the next.
class Look
{
public:
    virtual ~Look() = default;

    virtual void add(const Frame &frame, int node, Drawables &drawables) = 0;
    /// Called after each frame's last node.
    virtual void finishFrame() {}
};

/// Finds what there is to see of frames. Owned by one thread; what it keeps only makes it faster.
class DrawableCollector
{
public:
    explicit DrawableCollector(const scene::Catalog &catalog);

    /// Valid until the next call. Hidden nodes give nothing, and a node whose kind has no look gives a marker.
    /// `systems` are the frame's simulations; one whose node is gone or has another type now is passed over.
    const Drawables &collect(const Frame &frame, std::span<const SystemState> systems = {});

private:
    void addModels(const Frame &frame);

    std::map<const scene::NodeKind *, std::unique_ptr<Look>> m_looks;
    /// These are of the compilation with this serial.
    quint64 m_serial = 0;
    std::vector<BoundMesh> m_meshes;
    std::vector<bool> m_isCovered;
    Drawables m_drawables;
};

} // namespace marey::eval
