#include "model/eval/looks/Looks.h"
#include "model/eval/travel/Travel.h"
#include "model/paths/PathLength.h"

namespace marey::eval::looks {

using namespace kinematics;

namespace {

/// A red curve, and an arrow that reaches as far as its first follower would go in a second.
class PathLook : public Look
{
public:
    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const Shape &shape = shapeOf(frame, node);
        const Transform &world = frame.world(node);
        if (shape.corners.size() < 2) {
            drawables.markers.push_back({frame.compiled().node(node).kind->icon(), world, node});
            return;
        }
        const Color red(0.9F, 0.2F, 0.2F);
        for (std::size_t at = 1; at < shape.corners.size(); ++at) {
            drawables.lines.push_back(
                {world * shape.corners[at - 1], world * shape.corners[at], red, node, 2.2F, 1, Line::Role::Body});
        }

        const std::vector<Follower> &followers = frame.compiled().travel().followers();
        const auto first = std::ranges::find(followers, node, &Follower::path);
        const Following following = first == followers.end() ? Following() : first->following;
        const double time = following.pathTime(frame.time());
        addArrow(world * shape.route->position(time), following.speed * (world.linear() * shape.route->velocity(time)),
                 node, drawables);
    }

    void finishFrame() override { m_before = std::exchange(m_shapes, {}); }

private:
    struct Shape {
        /// Of the compilation that it was last checked against.
        quint64 serial = 0;
        std::shared_ptr<const animation::Path> route;
        std::vector<Vector3> corners;
    };

    const Shape &shapeOf(const Frame &frame, int node)
    {
        const CompiledScene &compiled = frame.compiled();
        if (auto known = m_before.extract(node); known && known.mapped().serial == compiled.serial())
            return m_shapes.insert(std::move(known)).position->second;
        Shape &shape = m_shapes[node] = {compiled.serial(), routeOf(compiled.scene(), compiled.context(), node)};
        for (const double time : animation::drawingTimes(*shape.route))
            shape.corners.push_back(shape.route->position(time));
        return shape;
    }

    static void addArrow(const Vector3 &place, const Vector3 &velocity, int node, Drawables &drawables)
    {
        const auto add = [&](const Vector3 &from, const Vector3 &to, float width) {
            drawables.lines.push_back({from, to, Color(1, 0.9F, 0.55F), node, width, 1, Line::Role::Helper});
        };
        const Vector3 tip = place + velocity;
        const Vector3 side = velocity.norm() * directionOr(velocity.cross(Vector3::UnitY()), Vector3::UnitX());
        add(place, place, 7);
        add(place, tip, 2);
        for (const double sign : {-1.0, 1.0})
            add(tip, tip - 0.14 * velocity + sign * 0.06 * side, 2);
    }

    /// By node: those of this frame, and those of the one before that have not been asked for yet.
    std::map<int, Shape> m_shapes;
    std::map<int, Shape> m_before;
};

} // namespace

std::unique_ptr<Look> path(const scene::NodeKind & /*kind*/)
{
    return std::make_unique<PathLook>();
}

} // namespace marey::eval::looks
