#include "model/eval/DrawableCollector.h"

#include "model/eval/looks/Looks.h"

namespace marey::eval {

DrawableCollector::DrawableCollector(const scene::Catalog &catalog)
{
    for (const auto &[type, make] : {std::pair{"joint", &looks::bones}, std::pair{"mesh", &looks::mesh},
                                     std::pair{"camera", &looks::camera}, std::pair{"light", &looks::light}})
        m_looks[&catalog.kind(type)] = make(catalog.kind(type));
}

const Drawables &DrawableCollector::collect(const Frame &frame)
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
    for (const auto &[kind, look] : m_looks)
        look->finishFrame();
    return m_drawables;
}

} // namespace marey::eval
