#pragma once

#include "model/eval/characters/Check.h"

#include <QAbstractItemModel>

namespace marey::problems {

/// A row for each kind of fault in each joint, the worst first. Where there are several, it has a child for each.
class FindingsModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Column { Kind, Joint, Frames, Size, ColumnCount };

    using QAbstractItemModel::QAbstractItemModel;

    /// The same findings again leave the view as it is.
    void setFindings(const std::vector<eval::Finding> &findings);
    /// The row's place in the report; for a group, that of its worst.
    int findingAt(const QModelIndex &row) const;
    const eval::Finding &finding(const QModelIndex &row) const { return m_findings.at(findingAt(row)); }
    QModelIndex rowOf(int finding) const;

    QModelIndex index(int row, int column, const QModelIndex &parent) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<eval::Finding> m_findings;
    /// Indices of findings. An index's id is 0 for a group, and for a child one more than its group's row.
    std::vector<std::vector<int>> m_groups;
};

} // namespace marey::problems
