#include "widgets/poses/PosesPanel.h"

#include "model/document/Refusal.h"
#include "model/edit/Annotations.h"
#include "widgets/common/Actions.h"
#include "widgets/common/ValueSlider.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>

namespace marey::poses {

using namespace common;
using namespace scene;

PosesPanel::PosesPanel(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_list(new QListWidget(this)),
      m_hint(new QLabel(tr("Pose some joints or a whole body, and save that here to use it again."), this))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setMargin(12);
    m_hint->setProperty("dim", true);
    m_list->setObjectName("poseList");
    m_list->setAccessibleName(tr("Poses"));
    m_list->setStatusTip(tr("Double-click: apply  ·  F2: rename  ·  Del: delete"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setEditTriggers(QAbstractItemView::EditKeyPressed);
    m_list->installEventFilter(this);

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeBreakdown());
    column->addWidget(m_list, 1);
    column->addWidget(m_hint, 1);
    column->addLayout(makeCommands());

    connect(m_list, &QListWidget::itemDoubleClicked, this, [this] { applyChosen(edit::Flip::No); });
    // Queued, since the edit replaces the row whose editor is still closing.
    connect(m_list->model(), &QAbstractItemModel::dataChanged, this, [this](const QModelIndex &index) {
        QMetaObject::invokeMethod(
            this,
            [this, row = index.row(), name = index.data().toString()] {
                applyOrSay(m_workspace, tr("Rename Pose"),
                           edit::renamePose(m_workspace.document().committedScene(), row, name));
                refresh();
            },
            Qt::QueuedConnection);
    });
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const SceneChange &change) {
        if (change.annotations)
            refresh();
    });
    refresh();
}

QLayout *PosesPanel::makeBreakdown()
{
    // A little beyond either key, for an anticipation or an overshoot.
    auto *slider = new ValueSlider({-25, 125}, plugin::SliderScale::Linear, this);
    slider->setObjectName("breakdown");
    slider->setAccessibleName(tr("Breakdown"));
    slider->setStatusTip(
        tr("Drag: key a pose between the selection's keys before and after the playhead  ·  Esc: cancel"));
    auto *share = new QLabel(this);
    share->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    share->setFixedWidth(fontMetrics().horizontalAdvance("125%") + 2);
    const auto show = [slider, share](double percent) {
        slider->showValue(percent);
        share->setText(tr("%1%").arg(percent, 0, 'f', 0));
    };
    connect(slider, &ValueSlider::dragged, this, [this, show](double percent) {
        if (!m_breakdown)
            m_breakdown = std::make_unique<document::Breakdown>(m_workspace);
        m_breakdown->preview(percent / 100);
        show(percent);
    });
    connect(slider, &ValueSlider::dragFinished, this, [this] {
        if (const auto breakdown = std::move(m_breakdown))
            breakdown->commit();
    });
    connect(slider, &ValueSlider::dragCancelled, this, [this] { m_breakdown.reset(); });
    connect(&m_workspace, &document::Workspace::timeChanged, this, [show] { show(50); });
    show(50);

    auto *label = new QLabel(tr("Breakdown"), this);
    label->setProperty("dim", true);
    auto *row = new QHBoxLayout;
    row->setContentsMargins(8, 8, 8, 8);
    row->setSpacing(6);
    row->addWidget(label);
    row->addWidget(slider, 1);
    row->addWidget(share);
    return row;
}

QLayout *PosesPanel::makeCommands()
{
    QAction *save =
        makeAction(this, {tr("Save Selected Pose"), tr("Keep the pose of the selected joints, or of a whole body")},
                   [this] { savePose(); });
    const QList<QAction *> onChosen{
        makeAction(this, {tr("Delete Pose"), tr("Delete the chosen pose")}, [this] { deleteChosen(); }),
        makeAction(this, {tr("Apply Pose"), tr("Give the chosen pose to the selected body")},
                   [this] { applyChosen(edit::Flip::No); }),
        makeAction(this, {tr("Apply Flipped"), tr("The same, with left and right swapped")},
                   [this] { applyChosen(edit::Flip::LeftForRight); })};
    auto *grid = new QGridLayout;
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(6);
    grid->addWidget(makePushButton(onChosen[1], tr("Apply"), this), 0, 0);
    grid->addWidget(makePushButton(onChosen[2], tr("Flipped"), this), 0, 1);
    grid->addWidget(makePushButton(save, tr("Save"), this), 1, 0);
    grid->addWidget(makePushButton(onChosen[0], tr("Delete"), this), 1, 1);

    const auto enable = [onChosen](int row) {
        for (QAction *action : onChosen)
            action->setEnabled(row >= 0);
    };
    connect(m_list, &QListWidget::currentRowChanged, this, enable);
    enable(-1);
    return grid;
}

void PosesPanel::refresh()
{
    const std::vector<NamedPose> &poses = m_workspace.scene().annotations().poses;
    const int chosen = m_list->currentRow();
    m_list->clear();
    for (const NamedPose &pose : poses) {
        auto *item = new QListWidgetItem(pose.name);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        m_list->addItem(item);
    }
    m_list->setCurrentRow(std::min(chosen, m_list->count() - 1));
    m_list->setVisible(!poses.empty());
    m_hint->setVisible(poses.empty());
}

void PosesPanel::savePose()
{
    PoseValues pose = document::selectedPose(m_workspace);
    if (pose.empty())
        return;
    document::Document &document = m_workspace.document();
    document.apply(tr("Save Pose"), edit::addPose(document.committedScene(), {tr("pose"), std::move(pose)}));
    m_list->setCurrentRow(m_list->count() - 1);
    m_list->editItem(m_list->currentItem());
}

void PosesPanel::applyChosen(edit::Flip flip)
{
    if (const Scene scene = m_workspace.scene(); m_list->currentRow() >= 0)
        document::applyPose(m_workspace, tr("Apply Pose"), scene.annotations().poses[m_list->currentRow()].values,
                            flip);
}

void PosesPanel::deleteChosen()
{
    document::Document &document = m_workspace.document();
    document.apply(tr("Delete Pose"), edit::deletePose(document.committedScene(), m_list->currentRow()));
}

bool PosesPanel::eventFilter(QObject *watched, QEvent *event)
{
    // Here these keys are the pose's, and not the selected node's.
    const auto *key = dynamic_cast<QKeyEvent *>(event);
    if (!key || (key->key() != Qt::Key_Delete && key->key() != Qt::Key_F2))
        return QWidget::eventFilter(watched, event);
    if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Delete)
        deleteChosen();
    event->accept();
    return event->type() == QEvent::ShortcutOverride || key->key() == Qt::Key_Delete;
}

} // namespace marey::poses
