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
    endResetModel();
}

int FindingsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_findings.size());
}

int FindingsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FindingsModel::data(const QModelIndex &index, int role) const
{
    // A view with no current row asks about the invalid index, as when it copies.
    if (!hasIndex(index.row(), index.column()))
        return {};
    const eval::Finding &found = finding(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{common::kindTitle(found.kind), found.jointName, common::framesText(found.frames),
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
