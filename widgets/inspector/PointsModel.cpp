#include "widgets/inspector/PointsModel.h"

#include "model/document/PathCommands.h"
#include "widgets/common/Theme.h"
#include "widgets/common/TypedNumber.h"

namespace marey::inspector {

using namespace scene;

bool PointsModel::refresh()
{
    const eval::PathSource source(*m_subject.node(), m_subject.workspace.context());
    if (source == m_source && m_id == m_subject.id)
        return false;
    const bool keepsRows = m_id == m_subject.id && source.points && std::ssize(*source.points) == rowCount({});
    if (!keepsRows)
        beginResetModel();
    m_id = m_subject.id;
    m_source = source;
    m_spline = source.spline();
    if (keepsRows)
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, ColumnCount - 1));
    else
        endResetModel();
    return true;
}

int PointsModel::rowCount(const QModelIndex &parent) const
{
    return m_source.points && !parent.isValid() ? static_cast<int>(m_source.points->size()) : 0;
}

QVariant PointsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount)
        return {};
    if (role == Qt::ToolTipRole)
        return section == Time ? tr("Seconds") : section < Velocity ? tr("Metres") : tr("Metres a second");
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ForegroundRole && section != Time)
        return common::colors::axes[(section - Position) % 3];
    return role == Qt::DisplayRole ? QStringList{tr("Time"), "X", "Y", "Z", "dX", "dY", "dZ"}.at(section) : QVariant();
}

Qt::ItemFlags PointsModel::flags(const QModelIndex &index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid());
}

double PointsModel::number(const QModelIndex &index) const
{
    const animation::Path::Knot &knot = m_spline.knots()[index.row()];
    const int column = index.column();
    return column == Time      ? knot.time
           : column < Velocity ? knot.position[column - Position]
                               : knot.velocity[column - Velocity];
}

QVariant PointsModel::data(const QModelIndex &index, int role) const
{
    if (!hasIndex(index.row(), index.column()))
        return {};
    const bool isAutomatic = index.column() >= Velocity && !(*m_source.points)[index.row()].velocity;
    switch (role) {
    case Qt::DisplayRole: {
        const double shown = std::round(number(index) * 100) / 100 + 0.0;
        return QString::number(shown, 'f', std::abs(shown) < 10 ? 2 : std::abs(shown) < 100 ? 1 : 0);
    }
    case Qt::EditRole:
        return QString::number(number(index) + 0.0, 'g', 7);
    case Qt::ToolTipRole:
        return data(index, Qt::EditRole).toString() + (index.column() < Velocity ? QString()
                                                       : isAutomatic ? tr(" (automatic)")
                                                                     : tr(" (empty it to make it automatic)"));
    case Qt::ForegroundRole:
        return isAutomatic ? common::colors::dimText : common::colors::text;
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    default:
        return {};
    }
}

bool PointsModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const QString text = value.toString().trimmed();
    if (role != Qt::EditRole || !hasIndex(index.row(), index.column()) || m_id != m_subject.id ||
        text == data(index, role).toString())
        return false;
    document::Workspace &workspace = m_subject.workspace;
    const int point = index.row();
    const int column = index.column();
    if (text.isEmpty() && column >= Velocity) {
        return document::editPath(workspace, tr("Automatic Velocity"),
                                  [&](auto &...path) { return edit::setPointVelocity(path..., point, {}); });
    }
    const auto asTime = common::TimeScale::seconds(workspace.scene().timing().fps);
    const auto read = common::TypedNumber::read(text, column == Time ? std::optional(asTime) : std::nullopt);
    if (!read) {
        emit workspace.message(tr("\"%1\" is not a number.").arg(text));
        return false;
    }
    const double typed = read->resultFor(number(index));
    if (column == Time) {
        return document::editPath(workspace, tr("Set Point's Time"),
                                  [&](auto &...path) { return edit::setPointTime(path..., point, typed); });
    }
    const animation::Path::Knot &knot = m_spline.knots()[point];
    Vec3 vector = kinematics::toValue(column < Velocity ? knot.position : knot.velocity);
    vector[(column - Position) % 3] = typed;
    if (column < Velocity) {
        return document::editPath(workspace, tr("Move Point"),
                                  [&](auto &...path) { return edit::movePoint(path..., point, vector); });
    }
    return document::editPath(workspace, tr("Set Velocity"),
                              [&](auto &...path) { return edit::setPointVelocity(path..., point, vector); });
}

} // namespace marey::inspector
