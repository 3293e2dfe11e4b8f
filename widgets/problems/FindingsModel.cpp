#include "widgets/problems/FindingsModel.h"

#include "widgets/common/Findings.h"

#include <QIcon>
#include <QPainter>

namespace marey::problems {

namespace {

QIcon dot(const QColor &color)
{
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(picture.rect().adjusted(3, 3, -3, -3));
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

QVariant alignmentOf(int column)
{
    return static_cast<int>(Qt::AlignVCenter | (column >= FindingsModel::Frames ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void FindingsModel::setFindings(const std::vector<eval::Finding> &findings)
{
    if (findings == m_findings)
        return;
    beginResetModel();
    m_findings = findings;
    m_groups.clear();
    std::map<std::pair<eval::FaultKind, NodeId>, std::size_t> rows;
    for (int at = 0; at < std::ssize(findings); ++at) {
        const auto [row, isNew] = rows.try_emplace({findings[at].kind, findings[at].joint}, m_groups.size());
        (isNew ? m_groups.emplace_back() : m_groups[row->second]).push_back(at);
    }
    endResetModel();
}

int FindingsModel::findingAt(const QModelIndex &row) const
{
    return row.internalId() == 0 ? m_groups.at(row.row()).front() : m_groups.at(row.internalId() - 1).at(row.row());
}

QModelIndex FindingsModel::rowOf(int finding) const
{
    for (int row = 0; row < std::ssize(m_groups); ++row) {
        const std::vector<int> &group = m_groups[row];
        if (const auto found = std::ranges::find(group, finding); found != group.end())
            return group.size() == 1 ? index(row, 0, {})
                                     : index(static_cast<int>(found - group.begin()), 0, index(row, 0, {}));
    }
    return {};
}

QModelIndex FindingsModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex FindingsModel::parent(const QModelIndex &child) const
{
    return child.internalId() == 0 ? QModelIndex() : index(static_cast<int>(child.internalId()) - 1, 0, {});
}

int FindingsModel::rowCount(const QModelIndex &parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_groups.size());
    const bool isGroup = parent.internalId() == 0 && parent.column() == 0 && m_groups[parent.row()].size() > 1;
    return isGroup ? static_cast<int>(m_groups[parent.row()].size()) : 0;
}

int FindingsModel::columnCount(const QModelIndex & /*parent*/) const
{
    return ColumnCount;
}

QVariant FindingsModel::data(const QModelIndex &index, int role) const
{
    // A view with no current row asks about the invalid index, as when it copies.
    if (!index.isValid())
        return {};
    const eval::Finding &found = finding(index);
    const int times = std::max(rowCount(index.siblingAtColumn(0)), found.times);
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{common::kindTitle(found.kind), found.jointName,
                           times > 1 ? tr("%1 times").arg(times) : common::framesText(found.frames),
                           eval::sizeText(found.size, found.unit)}
            .at(index.column());
    case Qt::DecorationRole:
        return index.column() == Kind ? QVariant(dot(common::severityColor(found))) : QVariant();
    case Qt::ToolTipRole:
        return common::findingTip(found);
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    default:
        return {};
    }
}

QVariant FindingsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role == Qt::DisplayRole)
        return QStringList{tr("Kind"), tr("Joint"), tr("Frames"), tr("Size")}.value(section);
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

} // namespace marey::problems
