#pragma once

#include "model/eval/travel/Paths.h"
#include "widgets/inspector/Subject.h"

#include <QAbstractTableModel>

namespace marey::inspector {

/// A path's points: a row each, with its time, position and velocity. An automatic velocity is dim, and emptying any
/// part of one makes it automatic.
class PointsModel : public QAbstractTableModel
{
public:
    enum Column { Time, Position, Velocity = Position + 3, ColumnCount = Velocity + 3 };

    PointsModel(const Subject &subject, QObject *parent) : QAbstractTableModel(parent), m_subject(subject) {}

    /// Takes up the subject's points, and returns whether they changed. The subject must exist.
    bool refresh();
    const animation::Path &spline() const { return m_spline; }

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

private:
    double number(const QModelIndex &index) const;

    const Subject &m_subject;
    NodeId m_id;
    eval::PathSource m_source;
    animation::Path m_spline;
};

} // namespace marey::inspector
