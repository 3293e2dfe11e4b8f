#include "widgets/inspector/FreedomRow.h"

#include "model/scene/Capture.h"
#include "model/scene/Channels.h"
#include "widgets/inspector/Layout.h"

namespace marey::inspector {

using namespace scene;

namespace {

/// A joint's own channels, and any more that its capture moves, as a root's translation.
int degreesOfFreedom(const Scene &scene, const Catalog &catalog, int index)
{
    const Node &node = scene.node(index);
    const NodeKind &kind = catalog.kindOf(node);
    if (!kind.property("joint"))
        return 0;
    return static_cast<int>(std::ranges::count_if(listedChannels(scene, catalog, index), [&](const ChannelRef &listed) {
        return kind.isFree(node, *kind.channel(listed.channel)) || isCaptured(scene, listed);
    }));
}

} // namespace

FreedomRow::FreedomRow(const Subject &subject) : m_subject(subject), m_text(new ElidedLabel)
{
    m_text->setObjectName("freedom");
    labelledRow(*this, tr("Freedom"))->addWidget(m_text, 1);
    setToolTip(tr("The degrees of freedom of this joint, and of it with all the joints below it"));
}

void FreedomRow::refresh()
{
    const Scene &scene = m_subject.workspace.scene();
    const Catalog &catalog = m_subject.workspace.context();
    const int index = scene.indexOf(m_subject.id);
    int all = 0;
    for (int below = index; below < scene.subtreeEnd(index); ++below)
        all += degreesOfFreedom(scene, catalog, below);
    const bool isJoint = m_subject.kind.property("joint") != nullptr;
    m_text->setText(isJoint ? tr("%1 here, %2 in its subtree").arg(degreesOfFreedom(scene, catalog, index)).arg(all)
                            : tr("%1 in its subtree").arg(all));
    setVisible(isJoint || all > 0);
}

} // namespace marey::inspector
