#include "widgets/clips/ClipList.h"

#include "widgets/clips/ClipsModel.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace marey::clips {

using namespace scene;

ClipList::ClipList(QWidget *parent) : QTreeView(parent), m_model(new ClipsModel(this))
{
    setObjectName("clipList");
    setAccessibleName(tr("Clips"));
    setStatusTip(tr("Click: play  ·  Drag to the strip lane: add a strip  ·  Double-click: rename"));
    setModel(m_model);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setFrameShape(QFrame::NoFrame);
    setIconSize({14, 14});
    setTextElideMode(Qt::ElideMiddle);
    setDragDropMode(DragOnly);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(ClipsModel::Name, QHeaderView::Stretch);
    header()->setSectionResizeMode(ClipsModel::Length, QHeaderView::ResizeToContents);
    connect(m_model, &ClipsModel::renameWanted, this, &ClipList::renameWanted);
}

void ClipList::setLibrary(const Scene &scene, int character)
{
    const ClipId was = chosen();
    m_model->setLibrary(scene, character);
    if (chosen() != was)
        choose(was);
}

ClipId ClipList::chosen() const
{
    return m_model->clipAt(selectedIndexes().value(0));
}

void ClipList::choose(const ClipId &clip)
{
    setCurrentIndex(m_model->indexOf(clip));
}

void ClipList::renameChosen()
{
    if (!chosen().isEmpty())
        edit(m_model->indexOf(chosen()));
}

bool ClipList::event(QEvent *event)
{
    // Here these keys are the clip's, and not the selected node's.
    if (const auto *key = dynamic_cast<QKeyEvent *>(event);
        key && key->type() == QEvent::ShortcutOverride && (key->key() == Qt::Key_Delete || key->key() == Qt::Key_F2)) {
        event->accept();
        return true;
    }
    return QTreeView::event(event);
}

void ClipList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Delete)
        emit deleteWanted();
    else if (event->key() == Qt::Key_F2)
        renameChosen();
    else
        QTreeView::keyPressEvent(event);
}

} // namespace marey::clips
