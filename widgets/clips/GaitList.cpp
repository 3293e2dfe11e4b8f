#include "widgets/clips/GaitList.h"

#include "model/edit/paths/Walking.h"
#include "model/scene/Capture.h"
#include "widgets/common/Theme.h"

#include <QHeaderView>

namespace marey::clips {

using namespace scene;
using Kind = animation::FoundGait::Kind;

GaitList::GaitList(document::Workspace &workspace, QWidget *parent) : QTreeWidget(parent), m_workspace(workspace)
{
    setObjectName("gaitList");
    setAccessibleName(tr("Gaits"));
    setStatusTip(tr("What it stands, walks and runs with on its path  ·  A grey one has a better one like it"));
    setHeaderLabels({tr("Gait"), tr("m/s"), tr("Clip")});
    setRootIsDecorated(false);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(NoSelection);
    setTextElideMode(Qt::ElideMiddle);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(2, QHeaderView::Stretch);

    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem *item) {
        // Queued, since the edit replaces the row.
        QMetaObject::invokeMethod(
            this,
            [this, gait = *m_gaits[indexOfTopLevelItem(item)], isOn = item->checkState(0) == Qt::Checked] {
                document::Document &document = m_workspace.document();
                document.apply(isOn ? tr("Switch Gait On") : tr("Switch Gait Off"),
                               edit::switchGait(document.committedScene(), gait.clip->id, gait.times, isOn));
            },
            Qt::QueuedConnection);
    });
    hide();
}

void GaitList::setCharacter(int character)
{
    const Scene &scene = m_workspace.scene();
    const bool walks = character != Scene::noNode && followedPath(scene, character) != Scene::noNode &&
                       !movesWithoutStrips(scene.node(character));
    const auto found = walks ? eval::locomotionOf(scene, m_workspace.context(), character,
                                                  eval::Binding(scene, m_workspace.context(), character))
                             : nullptr;
    if (std::exchange(m_shown, found) == found)
        return;

    const QSignalBlocker quiet(this);
    clear();
    m_gaits.clear();
    if (found)
        std::ranges::transform(found->gaits, std::back_inserter(m_gaits),
                               [](const eval::OfferedGait &gait) { return &gait; });
    std::ranges::stable_sort(m_gaits, {}, [](const eval::OfferedGait *gait) {
        return std::pair(gait->found->quarter(), gait->found->speed());
    });
    for (const eval::OfferedGait *gait : m_gaits)
        addRow(*gait);
    setVisible(!m_gaits.empty());
}

void GaitList::addRow(const eval::OfferedGait &gait)
{
    const animation::FoundGait &found = *gait.found;

    auto *item = new QTreeWidgetItem(
        {found.name(), found.kind == Kind::Idle ? QString() : QString::number(found.speed(), 'f', 1), gait.clip->name});
    item->setCheckState(0, gait.isOff ? Qt::Unchecked : Qt::Checked);
    for (int column = 0; column < columnCount(); ++column) {
        item->setToolTip(column, "<nobr>" +
                                     tr("%1, from %2 s to %3 s")
                                         .arg(gait.clip->name.toHtmlEscaped(), QString::number(gait.times.min, 'f', 2),
                                              QString::number(gait.times.max, 'f', 2)) +
                                     "</nobr>");
        item->setForeground(column, gait.isUsed ? common::colors::text : common::colors::dimText);
    }
    addTopLevelItem(item);
}

} // namespace marey::clips
