#include "model/document/LastRepair.h"

#include "model/document/Problems.h"

namespace marey::document {

LastRepair &LastRepair::of(Workspace &workspace)
{
    auto *found = workspace.findChild<LastRepair *>(QString(), Qt::FindDirectChildrenOnly);
    return *(found ? found : new LastRepair(workspace));
}

LastRepair::LastRepair(Workspace &workspace) : QObject(&workspace), m_document(workspace.document())
{
    connect(&m_document, &Document::sceneChanged, this, &LastRepair::follow);
    connect(&m_document, &Document::wasReset, this, [this] {
        m_comparison.reset();
        follow();
    });
}

void LastRepair::apply(Comparison comparison)
{
    m_document.apply(comparison.step, comparison.repaired);
    m_comparison = std::make_unique<Comparison>(std::move(comparison));
    follow();
}

void LastRepair::setShowsGhost(bool shows)
{
    if (std::exchange(m_showsGhost, shows) != shows)
        emit showsGhostChanged();
}

void LastRepair::follow()
{
    const bool holds = m_comparison && equalButForMarks(m_comparison->repaired, m_document.scene());
    if (std::exchange(m_holds, holds) || holds)
        emit changed();
}

} // namespace marey::document
