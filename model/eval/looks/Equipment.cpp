#include "model/eval/Viewpoint.h"
#include "model/eval/looks/Looks.h"

#include <numbers>

namespace marey::eval::looks {

using namespace kinematics;

namespace {

Marker markerFor(const Frame &frame, int node)
{
    const Transform &world = frame.world(node);
    return {frame.compiled().node(node).kind->icon(),
            Transform(Eigen::Translation3d(world.translation()) * aimOf(world)), node};
}

/// A frustum, with a triangle over its top edge.
class CameraLook : public Look
{
public:
    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        constexpr double reach = 7;
        const Viewpoint viewpoint = viewpointOf(frame, node);
        const double angle = toRadians(viewpoint.height ? 30 : viewpoint.fov) / 2;
        const Vector3 far(reach * std::sin(angle) * 16 / 9, reach * std::sin(angle), -reach * std::cos(angle));
        const Vector3 near = viewpoint.height ? Vector3(far.x(), far.y(), 0) : Vector3::Zero();
        const std::array<Vector3, 4> corners{{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}}};

        Marker marker = markerFor(frame, node);
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const Vector3 &corner = corners[at];
            const Vector3 &next = corners[(at + 1) % corners.size()];
            marker.strokes.push_back({near.cwiseProduct(corner), far.cwiseProduct(corner)});
            marker.strokes.push_back({far.cwiseProduct(corner), far.cwiseProduct(next)});
            if (viewpoint.height)
                marker.strokes.push_back({near.cwiseProduct(corner), near.cwiseProduct(next)});
        }
        for (const double side : {-1.0, 1.0})
            marker.strokes.push_back({{side, far.y(), far.z()}, {0, far.y() + 1, far.z()}});
        drawables.markers.push_back(std::move(marker));
    }
};

/// Rays all round a point light, parallel ones from a ring for a directional light, and a cone for a spot.
class LightLook : public Look
{
public:
    explicit LightLook(const scene::NodeKind &kind)
        : m_kind(kind),
          m_color(kind.slot("color")),
          m_strength(kind.slot("strength")),
          m_range(kind.slot("range")),
          m_cone(kind.slot("cone")),
          m_softness(kind.slot("softness"))
    {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const scene::Node &source = frame.compiled().scene().node(node);
        Marker marker = markerFor(frame, node);
        Light light{.position = marker.transform.translation(),
                    .color = frame.vector(node, m_color).cast<float>(),
                    .strength = frame.value(node, m_strength),
                    .range = frame.value(node, m_range),
                    .castsShadows = m_kind.get<bool>(source, "shadows"),
                    .node = node};
        if (m_kind.get<QString>(source, "light") == u"directional")
            light.direction = -marker.transform.linear().col(2);
        if (const double outer = toRadians(frame.value(node, m_cone)) / 2;
            m_kind.get<QString>(source, "light") == u"spot")
            light.cone = Cone{-marker.transform.linear().col(2), outer * (1 - frame.value(node, m_softness)), outer};
        marker.strokes = light.direction ? beam() : light.cone ? funnel(light.cone->outer) : star();
        drawables.lights.push_back(light);
        drawables.markers.push_back(std::move(marker));
    }

private:
    static std::vector<Stroke> beam()
    {
        constexpr int steps = 16;
        const auto onRing = [](int step) {
            const double angle = 2 * std::numbers::pi * step / steps;
            return Vector3(1.2 * std::cos(angle), 1.2 * std::sin(angle), 0);
        };
        std::vector<Stroke> strokes{{Vector3::Zero(), {0, 0, -7}}};
        for (int step = 0; step < steps; ++step) {
            strokes.push_back({onRing(step), onRing(step + 1)});
            if (step % 4 == 0) {
                strokes.push_back({onRing(step), onRing(step) - Vector3(0, 0, 4)});
                strokes.push_back({{0, 0, -7}, 0.35 * onRing(step) - Vector3(0, 0, 6)});
            }
        }
        return strokes;
    }

    static std::vector<Stroke> funnel(double angle)
    {
        constexpr int steps = 16;
        const auto onRim = [&](int step) {
            const double round = 2 * std::numbers::pi * step / steps;
            return Vector3(
                5 * Vector3(std::sin(angle) * std::cos(round), std::sin(angle) * std::sin(round), -std::cos(angle)));
        };
        std::vector<Stroke> strokes;
        for (int step = 0; step < steps; ++step) {
            strokes.push_back({onRim(step), onRim(step + 1)});
            if (step % 4 == 0)
                strokes.push_back({Vector3::Zero(), onRim(step)});
        }
        return strokes;
    }

    static std::vector<Stroke> star()
    {
        std::vector<Stroke> strokes;
        for (int cell = 0; cell < 27; ++cell) {
            const Vector3 way = Eigen::Vector3i(cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1).cast<double>();
            // Towards a cube's faces and corners.
            if (std::lround(way.lpNorm<1>()) % 2 == 1)
                strokes.push_back({0.9 * way.normalized(), 1.8 * way.normalized()});
        }
        return strokes;
    }

    const scene::NodeKind &m_kind;
    int m_color;
    int m_strength;
    int m_range;
    int m_cone;
    int m_softness;
};

class SkyLook : public Look
{
public:
    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const scene::NodeKind &kind = *frame.compiled().node(node).kind;
        const auto color = [&](const QString &key) { return Color(frame.vector(node, kind.slot(key)).cast<float>()); };
        if (!drawables.sky)
            drawables.sky = Sky{color("color"), color("horizon"), color("floor"),
                                static_cast<float>(frame.value(node, kind.slot("strength"))),
                                kind.get<bool>(frame.compiled().scene().node(node), "solid")};
    }
};

} // namespace

std::unique_ptr<Look> sky(const scene::NodeKind & /*kind*/)
{
    return std::make_unique<SkyLook>();
}

std::unique_ptr<Look> camera(const scene::NodeKind & /*kind*/)
{
    return std::make_unique<CameraLook>();
}

std::unique_ptr<Look> light(const scene::NodeKind &kind)
{
    return std::make_unique<LightLook>(kind);
}

} // namespace marey::eval::looks
