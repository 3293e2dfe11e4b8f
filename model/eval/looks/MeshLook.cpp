#include "model/eval/looks/Looks.h"
#include "model/expression/Expression.h"
#include "model/geometry/Shapes.h"
#include "model/geometry/Surface.h"

namespace marey::eval::looks {

namespace {

/// All that a mesh depends on. Nodes with the same recipe share one mesh, and so one GPU buffer.
struct Recipe {
    QString shape;
    int resolution = 0;
    double tube = 0;
    /// A formula's X, Y and Z, and the time if any of them uses it.
    std::array<QString, 3> formulas;
    double time = 0;

    bool operator<(const Recipe &other) const
    {
        return std::tie(resolution, tube, time, shape, formulas) <
               std::tie(other.resolution, other.tube, other.time, other.shape, other.formulas);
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

/// A formula shape's three expressions, parsed.
class Formula
{
public:
    explicit Formula(const std::array<QString, 3> &texts)
        : m_axes{{{texts[0], variables}, {texts[1], variables}, {texts[2], variables}}}
    {}

    bool usesTime() const { return std::ranges::any_of(m_axes, &expression::Expression::usesTime); }

    geometry::Mesh build(const Recipe &recipe) const
    {
        const auto surface = [&](double u, double v) {
            return Eigen::Vector3d(m_axes[0](recipe.time, u, v), m_axes[1](recipe.time, u, v),
                                   m_axes[2](recipe.time, u, v));
        };
        geometry::Mesh mesh;
        geometry::appendSurface(mesh, surface, recipe.resolution, recipe.resolution);
        return mesh;
    }

private:
    static constexpr auto variables = expression::Variables::Surface;

    std::array<expression::Expression, 3> m_axes;
};

class MeshLook : public Look
{
public:
    MeshLook(const scene::NodeKind &kind, const Budget &budget)
        : m_vertices(budget.vertices),
          m_shape(*kind.property("shape")),
          m_axes{kind.property("x"), kind.property("y"), kind.property("z")},
          m_size(kind.slot("size")),
          m_tube(kind.slot("tube")),
          m_resolution(kind.slot("resolution")),
          m_color(kind.slot("color")),
          m_finish{kind.slot("roughness"), kind.slot("metalness"), kind.slot("emission")}
    {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const auto &shape = std::get<QString>(frame.compiled().scene().node(node).value(m_shape));
        const double finest =
            std::max(4.0, std::sqrt(m_vertices / (shape == u"formula" ? formulasIn(frame.compiled()) : 1)));
        Recipe recipe{shape, static_cast<int>(std::min(finest, frame.value(node, m_resolution))),
                      shape == u"torus" ? frame.value(node, m_tube) : 0};
        const Formula *formula = nullptr;
        if (shape == u"formula") {
            for (int axis = 0; axis < 3; ++axis)
                recipe.formulas[axis] = std::get<QString>(frame.compiled().scene().node(node).value(*m_axes[axis]));
            formula = &parsed(recipe.formulas);
            recipe.time = formula->usesTime() ? frame.time() : 0;
        }
        geometry::MeshPtr &mesh = m_meshes[recipe];
        if (!mesh)
            mesh = std::make_shared<const geometry::Mesh>(formula ? formula->build(recipe) : build(recipe));
        if (mesh->strips.empty()) {
            drawables.markers.push_back({"warning", frame.world(node), node});
            return;
        }
        kinematics::Transform transform = frame.world(node);
        transform.scale(frame.vector(node, m_size));
        const auto number = [&](int at) { return static_cast<float>(frame.value(node, m_finish.at(at))); };
        drawables.meshes.push_back({mesh,
                                    transform,
                                    frame.vector(node, m_color).cast<float>(),
                                    node,
                                    {number(0), number(1), number(2)},
                                    scene::isGround(frame.compiled().scene().node(node))});
    }

    void finishFrame() override
    {
        std::erase_if(m_meshes, [](const auto &entry) { return entry.second.use_count() == 1; });
        m_lastFormulas = std::exchange(m_formulas, {});
    }

private:
    using Formulas = std::map<std::array<QString, 3>, Formula>;

    const Formula &parsed(const std::array<QString, 3> &texts)
    {
        m_formulas.insert(m_lastFormulas.extract(texts));
        return m_formulas.try_emplace(texts, texts).first->second;
    }

    int formulasIn(const CompiledScene &compiled)
    {
        if (std::exchange(m_serial, compiled.serial()) != compiled.serial())
            m_formulaCount =
                static_cast<int>(std::ranges::count_if(compiled.entries(), [&](const CompiledScene::Entry &entry) {
                    const scene::Node &node = *entry.node->source;
                    return node.type == u"mesh" && std::get<QString>(node.value(m_shape)) == u"formula";
                }));
        return m_formulaCount;
    }

    double m_vertices;
    quint64 m_serial = 0;
    /// In the compilation with that serial.
    int m_formulaCount = 0;
    const scene::PropertySpec &m_shape;
    std::array<const scene::PropertySpec *, 3> m_axes;
    int m_size;
    int m_tube;
    int m_resolution;
    int m_color;
    std::array<int, 3> m_finish;
    std::map<Recipe, geometry::MeshPtr> m_meshes;
    /// Those of this frame, and those of the last that this one has not yet used.
    Formulas m_formulas;
    Formulas m_lastFormulas;
};

} // namespace

std::unique_ptr<Look> mesh(const scene::NodeKind &kind, const Budget &budget)
{
    return std::make_unique<MeshLook>(kind, budget);
}

} // namespace marey::eval::looks
