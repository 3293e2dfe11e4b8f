#include "widgets/viewport/OriginalGhost.h"

#include "widgets/viewport/OnionSkin.h"

namespace marey::viewport {

OriginalGhost::OriginalGhost(document::Workspace &workspace)
    : m_workspace(workspace),
      m_repair(document::LastRepair::of(workspace)),
      m_collector(workspace.context(), eval::outlineBudget)
{}

std::optional<render::Ghost> OriginalGhost::ghost()
{
    const document::Comparison *comparison = m_repair.comparison();
    if (!comparison || !m_repair.showsGhost())
        return std::nullopt;
    m_frame.evaluate(*comparison->original, m_workspace.time() + comparison->delay);
    m_original = comparison->original;
    const scene::Scene &scene = m_original->scene();
    const int character = scene.indexOf(comparison->character);
    std::vector<bool> isWanted(scene.nodeCount());
    std::fill(isWanted.begin() + character, isWanted.begin() + scene.subtreeEnd(character), true);
    return render::Ghost{ghostBodies(m_collector.collect(m_frame), isWanted), {1, 0.36F, 0.5F}, 0.45F};
}

} // namespace marey::viewport
