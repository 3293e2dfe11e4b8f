#include "widgets/clips/ClipsModel.h"

#include "model/scene/Capture.h"
#include "widgets/common/ClipDrag.h"
#include "widgets/common/Theme.h"

#include <QMimeData>

namespace marey::clips {

using namespace scene;

namespace {

ClipId idOf(const ClipPtr &clip)
{
    return clip->id;
}

/// A clip that does not play has a blank one, so that the names line up.
QIcon markFor(bool plays)
{
    QPixmap blank(32, 32);
    blank.fill(Qt::transparent);
    return plays ? common::icon("dot") : QIcon(blank);
}

} // namespace

void ClipsModel::setLibrary(const Scene &scene, int character)
{
    const bool exists = character != Scene::noNode;
    std::vector<ClipPtr> clips = exists ? libraryOf(scene, character) : std::vector<ClipPtr>();
    const bool sameRows = std::ranges::equal(clips, m_clips, {}, idOf, idOf);
    if (!sameRows)
        beginResetModel();
    const bool sameData =
        std::ranges::equal(clips, m_clips, &ClipPtr::is) && exists && m_strips == scene.node(character).strips;
    m_clips = std::move(clips);
    m_strips = exists ? scene.node(character).strips : std::vector<Strip>();
    if (!sameRows)
        endResetModel();
    else if (!sameData && !m_clips.empty())
        emit dataChanged(index(0, Name), index(rowCount() - 1, Length));
}

ClipId ClipsModel::clipAt(const QModelIndex &index) const
{
    return index.isValid() ? m_clips[index.row()]->id : ClipId();
}

QModelIndex ClipsModel::indexOf(const ClipId &clip) const
{
    return index(static_cast<int>(std::ranges::find(m_clips, clip, idOf) - m_clips.begin()), Name);
}

int ClipsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_clips.size());
}

int ClipsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ClipsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Clip &clip = *m_clips[index.row()];
    if (index.column() == Name) {
        if (role == Qt::DecorationRole)
            return markFor(std::ranges::count(m_strips, clip.id, &Strip::clip) > 0);
        return role == Qt::DisplayRole || role == Qt::EditRole ? clip.name : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return tr("%1 s").arg(clip.length(), 0, 'f', 2);
    case Qt::ToolTipRole:
        return tr("%1 frames at %2 a second").arg(clip.frameCount).arg(clip.fps);
    case Qt::TextAlignmentRole:
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    case Qt::ForegroundRole:
        return QBrush(common::colors::dimText);
    default:
        return {};
    }
}

bool ClipsModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    emit renameWanted(clipAt(index), value.toString());
    return true;
}

Qt::ItemFlags ClipsModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index)
        .setFlag(Qt::ItemIsDragEnabled, index.isValid())
        .setFlag(Qt::ItemIsEditable, index.column() == Name);
}

QStringList ClipsModel::mimeTypes() const
{
    return {common::clipMimeType};
}

QMimeData *ClipsModel::mimeData(const QModelIndexList &indexes) const
{
    auto *dragged = new QMimeData;
    dragged->setData(common::clipMimeType, clipAt(indexes.value(0)).text().toUtf8());
    return dragged;
}

} // namespace marey::clips
