#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace marey::inspector {

class PointsModel;

/// A path's length, duration and mean speed, and the table of its points.
class PathSummary : public QWidget
{
public:
    explicit PathSummary(const Subject &subject);

    /// The subject must exist.
    void refresh();

private:
    void setUpTable();
    void showSelectedPoint();

    const Subject &m_subject;
    QLabel *m_length;
    QLabel *m_duration;
    QLabel *m_speed;
    PointsModel *m_model;
    QTableView *m_table;
};

} // namespace marey::inspector
