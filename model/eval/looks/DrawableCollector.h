#pragma once

#include "model/eval/Frame.h"
#include "model/eval/looks/BoundMesh.h"
#include "model/eval/looks/Drawables.h"
#include "model/eval/simulation/SystemState.h"

namespace marey::eval {

/// How much may be made for one frame. Past that, particles are left out evenly and shapes are coarser.
struct Budget {
    std::size_t spheres = std::numeric_limits<std::size_t>::max();
    /// Of each shape, and of all formulas together.
    double vertices = std::numeric_limits<double>::infinity();
};

/// What a window can make between two events, and what is enough to tell where things are.
inline constexpr Budget viewportBudget{1'000'000, 256 * 256};
inline constexpr Budget outlineBudget{20'000, 32 * 32};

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
    explicit DrawableCollector(const scene::Catalog &catalog, const Budget &budget = {});

    /// Valid until the next call. Hidden nodes give nothing, and a node whose kind has no look gives a marker.
    /// `systems` are the frame's simulations; one whose node is gone or has another type now is passed over.
    /// `carryOn` is given the share of the nodes that is done; once it says no, the rest are left out.
    const Drawables &collect(const Frame &frame, std::span<const SystemState> systems = {},
                             const std::function<bool(double)> &carryOn = {});

private:
    void addModels(const Frame &frame);

    Budget m_budget;
    std::map<const scene::NodeKind *, std::unique_ptr<Look>> m_looks;
    /// These are of the compilation with this serial.
    quint64 m_serial = 0;
    std::vector<BoundMesh> m_meshes;
    std::vector<bool> m_isCovered;
    Drawables m_drawables;
};

} // namespace marey::eval
