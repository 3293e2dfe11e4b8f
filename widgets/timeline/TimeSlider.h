#pragma once

#include "model/document/Workspace.h"
#include "widgets/common/Axis.h"

#include <QWidget>

namespace marey::timeline {

/// The whole animation on one line: frames, the selection's keys, the in and out marks, how far simulations have
/// come, and a playhead to drag.
class TimeSlider : public QWidget
{
    Q_OBJECT

public:
    explicit TimeSlider(document::Workspace &workspace, QWidget *parent = nullptr);

    void setTimeUnit(common::TimeUnit unit);
    common::Axis axis() const;
    QSize sizeHint() const override { return {400, 32}; }
    QSize minimumSizeHint() const override { return {120, 32}; }

signals:
    /// The user has taken hold of the playhead.
    void scrubStarted();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    void paintMarks(QPainter &painter) const;
    void paintSimulation(QPainter &painter) const;
    void paintKeys(QPainter &painter);

    document::Workspace &m_workspace;
    common::TimeUnit m_unit = common::TimeUnit::Frames;
    /// Found when next painted.
    std::optional<std::vector<double>> m_keyTimes;
};

} // namespace marey::timeline
