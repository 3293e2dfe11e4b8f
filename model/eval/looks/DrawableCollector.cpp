#include "model/eval/looks/DrawableCollector.h"

#include "model/eval/looks/Looks.h"

namespace marey::eval {

DrawableCollector::DrawableCollector(const scene::Catalog &catalog)
{
    for (const auto &[type, make] :
         {std::pair{"joint", &looks::bones}, std::pair{"mesh", &looks::mesh}, std::pair{"camera", &looks::camera},
          std::pair{"light", &looks::light}, std::pair{"path", &looks::path}})
        m_looks[&catalog.kind(type)] = make(catalog.kind(type));
    m_looks[&catalog.kind("character")] = looks::character(catalog);
    for (const scene::NodeKind &kind : catalog.kinds()) {
        if (const scene::SimulatedKind *simulated = catalog.simulatedKind(kind.type()))
            m_looks[&kind] = looks::simulated(*simulated->plugin);
    }
}

const Drawables &DrawableCollector::collect(const Frame &frame, std::span<const SystemState> systems)
{
    m_drawables.clear();
    const std::vector<CompiledScene::Entry> &entries = frame.compiled().entries();
    for (int node = 0; node < std::ssize(entries); ++node) {
        if (!entries[node].visible || !frame.world(node).matrix().allFinite())
            continue;
        const scene::NodeKind *kind = entries[node].node->kind;
        if (const auto look = m_looks.find(kind); look != m_looks.end())
            look->second->add(frame, node, m_drawables);
        else if (frame.compiled().scene().childrenOf(node).empty())
            m_drawables.markers.push_back({kind->icon(), frame.world(node), node});
    }
    for (const SystemState &system : systems) {
        const int node = frame.compiled().scene().indexOf(system.node);
        if (system.state && node != scene::Scene::noNode && entries[node].visible &&
            entries[node].node->source->type == system.type)
            looks::addState(frame, node, *system.state, m_drawables);
    }
    for (const auto &[kind, look] : m_looks)
        look->finishFrame();
    return m_drawables;
}

} // namespace marey::eval
