#include "model/eval/looks/Looks.h"
#include "model/geometry/Shapes.h"

namespace marey::eval::looks {

namespace {

/// All that a mesh depends on. Nodes with the same recipe share one mesh, and so one GPU buffer.
struct Recipe {
    QString shape;
    int resolution = 0;
    double tube = 0;

    bool operator<(const Recipe &other) const
    {
        return std::tie(resolution, tube, shape) < std::tie(other.resolution, other.tube, other.shape);
    }
};

geometry::Mesh build(const Recipe &recipe)
{
    if (recipe.shape == "box")
        return geometry::box();
    if (recipe.shape == "torus")
        return geometry::torus(recipe.resolution, recipe.tube);
    const std::map<QString, geometry::Mesh (*)(int)> byResolution{{"sphere", geometry::sphere},
                                                                  {"cylinder", geometry::cylinder},
                                                                  {"cone", geometry::cone},
                                                                  {"capsule", geometry::capsule},
                                                                  {"plane", geometry::plane}};
    return byResolution.at(recipe.shape)(recipe.resolution);
}

class MeshLook : public Look
{
public:
    explicit MeshLook(const scene::NodeKind &kind)
        : m_shape(*kind.property("shape")),
          m_size(kind.slot("size")),
          m_tube(kind.slot("tube")),
          m_resolution(kind.slot("resolution")),
          m_color(kind.slot("color"))
    {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const auto &shape = std::get<QString>(frame.compiled().scene().node(node).value(m_shape));
        const Recipe recipe{shape, static_cast<int>(frame.value(node, m_resolution)),
                            shape == u"torus" ? frame.value(node, m_tube) : 0};
        geometry::MeshPtr &mesh = m_meshes[recipe];
        if (!mesh)
            mesh = std::make_shared<const geometry::Mesh>(build(recipe));
        kinematics::Transform transform = frame.world(node);
        transform.scale(frame.vector(node, m_size));
        drawables.meshes.push_back({mesh, transform, frame.vector(node, m_color).cast<float>(), node});
    }

    void finishFrame() override
    {
        std::erase_if(m_meshes, [](const auto &entry) { return entry.second.use_count() == 1; });
    }

private:
    const scene::PropertySpec &m_shape;
    int m_size;
    int m_tube;
    int m_resolution;
    int m_color;
    std::map<Recipe, geometry::MeshPtr> m_meshes;
};

} // namespace

std::unique_ptr<Look> mesh(const scene::NodeKind &kind)
{
    return std::make_unique<MeshLook>(kind);
}

} // namespace marey::eval::looks
