#include "model/eval/looks/Looks.h"
#include "model/eval/simulation/Host.h"
#include "model/geometry/Shapes.h"
#include "model/geometry/Sheet.h"

namespace marey::eval::looks {

using namespace kinematics;
using plugin::Picture;

namespace {

class View final : public plugin::NodeView
{
public:
    View(const Frame &frame, int node) : m_frame(frame), m_node(node), m_compiled(frame.compiled().node(node)) {}

    QString type() const override { return m_compiled.source->type; }
    plugin::Matrix matrix() const override { return toMatrix(m_frame.world(m_node)); }

    scene::Value value(const QString &key) const override
    {
        const scene::PropertySpec *spec = m_compiled.kind->property(key);
        if (!spec)
            return {};
        scene::Value found = m_compiled.source->value(*spec);
        for (int part = 0; part < scene::componentCount(spec->type); ++part)
            found = scene::withComponent(found, part, m_frame.value(m_node, m_compiled.kind->slot(key) + part));
        return found;
    }

private:
    const Frame &m_frame;
    int m_node;
    const CompiledNode &m_compiled;
};

Vector3 toPoint(const Picture::Point &point)
{
    return {point[0], point[1], point[2]};
}

/// Adds all of the picture but its spheres.
void addBodies(const Picture &picture, int node, Drawables &drawables)
{
    for (const Picture::Line &line : picture.lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i) {
            drawables.capsules.push_back({toPoint(line.points[i - 1]), toPoint(line.points[i]), line.radius,
                                          toVector(line.color).cast<float>(), node});
        }
    }
    for (const Picture::Surface &surface : picture.surfaces) {
        auto mesh = std::make_shared<const geometry::Mesh>(geometry::sheet(surface.points, surface.columns));
        if (!mesh->strips.empty())
            drawables.meshes.push_back(
                {std::move(mesh), Transform::Identity(), toVector(surface.color).cast<float>(), node});
    }
    for (std::size_t i = 1; i < picture.guides.size(); i += 2)
        drawables.guides.push_back({toPoint(picture.guides[i - 1]), toPoint(picture.guides[i]), node});
}

class SimulatedLook : public Look
{
public:
    explicit SimulatedLook(const plugin::ParticleSystem &plugin) : m_plugin(plugin) {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        Picture picture;
        m_plugin.drawNode(View(frame, node), picture);
        addBodies(picture, node, drawables);
        // A node's own few spheres are bodies like any mesh.
        for (const Picture::Sphere &sphere : picture.spheres) {
            if (!m_sphere)
                m_sphere = std::make_shared<const geometry::Mesh>(geometry::sphere(64));
            const Transform placed(Eigen::Translation3d(toPoint(sphere.centre)) *
                                   Eigen::Scaling(static_cast<double>(sphere.radius)));
            drawables.meshes.push_back(
                {m_sphere, placed, Color(sphere.color[0], sphere.color[1], sphere.color[2]) / 255, node});
        }
        if (picture.spheres.empty() && picture.surfaces.empty())
            drawables.markers.push_back({frame.compiled().node(node).kind->icon(), frame.world(node), node});
    }

private:
    const plugin::ParticleSystem &m_plugin;
    geometry::MeshPtr m_sphere;
};

} // namespace

std::unique_ptr<Look> simulated(const plugin::ParticleSystem &plugin)
{
    return std::make_unique<SimulatedLook>(plugin);
}

void addState(const Frame &frame, int node, const plugin::SimulationState &state, std::size_t mostSpheres,
              Drawables &drawables)
{
    Picture picture{.mostSpheres = mostSpheres};
    state.draw(View(frame, node), picture);
    addBodies(picture, node, drawables);
    if (!picture.spheres.empty())
        drawables.clouds.push_back({std::move(picture.spheres), picture.glows, node, std::move(picture.tails),
                                    picture.thinning, std::max<std::size_t>(picture.spheresEach, 1)});
}

} // namespace marey::eval::looks
