#include "model/eval/looks/DrawableCollector.h"

#include "model/eval/looks/Looks.h"

namespace marey::eval {

namespace {

/// Whether nothing else would show where a node with no look is. A model's empty nodes would only litter its picture,
/// and a constraint's marker would cover its target.
bool needsMarker(const scene::Scene &scene, int node)
{
    const auto isConstraint = [&](int index) { return scene::isConstraint(scene.node(index)); };
    return !scene.node(node).origin.node() && !isConstraint(node) &&
           std::ranges::all_of(scene.childrenOf(node), isConstraint);
}

} // namespace

DrawableCollector::DrawableCollector(const scene::Catalog &catalog, const Budget &budget) : m_budget(budget)
{
    for (const auto &[type, make] :
         {std::pair{"joint", &looks::bones}, std::pair{"sky", &looks::sky}, std::pair{"camera", &looks::camera},
          std::pair{"light", &looks::light}, std::pair{"path", &looks::path}})
        m_looks[&catalog.kind(type)] = make(catalog.kind(type));
    m_looks[&catalog.kind("mesh")] = looks::mesh(catalog.kind("mesh"), budget);
    m_looks[&catalog.kind("character")] = looks::character(catalog);
    for (const scene::NodeKind &kind : catalog.kinds()) {
        if (const scene::SimulatedKind *simulated = catalog.simulatedKind(kind.type()))
            m_looks[&kind] = looks::simulated(*simulated->plugin);
    }
}

void DrawableCollector::addModels(const Frame &frame)
{
    const CompiledScene &compiled = frame.compiled();
    if (std::exchange(m_serial, compiled.serial()) != compiled.serial()) {
        m_meshes = bindMeshes(compiled);
        m_isCovered = coveredJoints(compiled, m_meshes);
    }
    for (const BoundMesh &bound : m_meshes) {
        if (!frame.isVisible(bound.node))
            continue;
        assets::PosedMesh posed = bound.posed(frame);
        const auto isFinite = [](const kinematics::Transform &transform) { return transform.matrix().allFinite(); };
        if (const Eigen::AlignedBox3d bounds = posed.bounds();
            !bounds.isEmpty() && bounds.sizes().allFinite() && std::ranges::all_of(posed.palette, isFinite))
            m_drawables.models.push_back({std::move(posed), bounds, bound.joints, bound.node});
    }
}

const Drawables &DrawableCollector::collect(const Frame &frame, std::span<const SystemState> systems,
                                            const std::function<bool(double)> &carryOn)
{
    m_drawables.clear();
    addModels(frame);
    const std::vector<CompiledScene::Entry> &entries = frame.compiled().entries();
    for (int node = 0; node < std::ssize(entries); ++node) {
        if (carryOn && !carryOn(node / static_cast<double>(entries.size())))
            break;
        if (!frame.isVisible(node) || !frame.world(node).matrix().allFinite())
            continue;
        const scene::Node &source = *entries[node].node->source;
        const scene::NodeKind *kind =
            source.origin.mesh() ? &frame.compiled().catalog().kind(source.type) : entries[node].node->kind;

        if (m_isCovered[node])
            looks::addBonesThroughBody(frame, node, m_drawables);
        else if (const auto look = m_looks.find(kind); look != m_looks.end())
            look->second->add(frame, node, m_drawables);
        else if (needsMarker(frame.compiled().scene(), node))
            m_drawables.markers.push_back({kind->icon(), frame.world(node), node});
    }
    // Half of the budget is shared evenly, and half by size.
    double bytes = 0;
    for (const SystemState &system : systems)
        bytes += system.state ? static_cast<double>(system.state->bytes()) : 0;
    const auto shareOf = [&](const plugin::SimulationState &state) {
        const double share =
            (1 / static_cast<double>(systems.size()) + static_cast<double>(state.bytes()) / std::max(bytes, 1.0)) / 2;
        return 1 + static_cast<std::size_t>(share * std::min(1e15, static_cast<double>(m_budget.spheres)));
    };
    for (const SystemState &system : systems) {
        const int node = frame.compiled().scene().indexOf(system.node);
        if (system.state && node != scene::Scene::noNode && frame.isVisible(node) &&
            entries[node].node->source->type == system.type)
            looks::addState(frame, node, *system.state, shareOf(*system.state), m_drawables);
    }
    for (const auto &[kind, look] : m_looks)
        look->finishFrame();
    return m_drawables;
}

} // namespace marey::eval
