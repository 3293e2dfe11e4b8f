#pragma once

#include "model/eval/characters/Check.h"

#include <QAbstractTableModel>

namespace marey::problems {

/// A row for each finding, in the report's order.
class FindingsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Kind, Joint, Frames, Size, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// The same findings again leave the view as it is.
    void setFindings(const std::vector<eval::Finding> &findings);
    const eval::Finding &finding(int row) const { return m_findings.at(row); }

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<eval::Finding> m_findings;
};

} // namespace marey::problems
