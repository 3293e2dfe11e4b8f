#pragma once

#include "model/eval/looks/DrawableCollector.h"
#include "widgets/render/Orbit.h"

namespace marey::render {

/// The box round all that shows of these nodes and their descendants. One that shows nothing counts as a point.
Eigen::AlignedBox3d boundsOf(const std::vector<NodeId> &nodes, const eval::Frame &frame,
                             const eval::Drawables &drawables);

/// The nodes that play clips.
std::vector<NodeId> performersIn(const scene::Scene &scene);

/// A view of a whole animation.
struct Framing {
    Orbit orbit;
    /// The orbit's target is to move as the track does.
    bool follows = false;
};

/// The smooth, level path that a following camera takes over the ground.
///
/// It is a B-spline over where the subject is four times a second, so it depends on the time alone: it neither lags
/// nor needs to catch up after a jump.
class Track
{
public:
    /// `scene` gives the scene as it is now, whenever that is needed.
    Track(const scene::Catalog &catalog, std::function<const eval::CompiledScene &()> scene);

    const std::vector<NodeId> &subject() const { return m_subject; }
    void setSubject(std::vector<NodeId> nodes);
    /// To be called when the scene changes.
    void forget() { m_knots.clear(); }

    /// At height zero; the origin if there is no subject.
    Vector3 at(double time);
    /// Turned as `start` is, shows all that happens at `steps` + 1 even times, following if that makes it much larger
    /// in the picture. The orbit is the one for `time`. Simulations count for their first seconds, while `carryOn`
    /// lets them run, which any thread may call with the share that is done; without one, for as long as a window can
    /// wait.
    Framing frameTake(const Orbit &start, const QSizeF &picture, double time, int steps,
                      std::function<bool(double)> carryOn = {});

private:
    const eval::Drawables &evaluate(double time, std::span<const eval::SystemState> systems = {});
    Vector3 knot(int index);

    std::function<const eval::CompiledScene &()> m_scene;
    std::vector<NodeId> m_subject;
    std::map<int, Vector3> m_knots;
    eval::Frame m_frame;
    eval::DrawableCollector m_collector;
};

} // namespace marey::render
