#pragma once

#include "model/document/Problems.h"
#include "widgets/timeline/TimeSlider.h"

namespace marey::timeline {

/// What is wrong with the motion, as bars on the time slider's scale; a click goes to one. It must be as wide as the
/// slider, and shows itself only while a character is being checked.
class FindingLane : public QWidget
{
    Q_OBJECT

public:
    FindingLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

    QRectF barOf(const eval::Finding &finding) const;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    bool event(QEvent *event) override;

private:
    void refresh();
    /// The uppermost; -1 if there is none.
    int findingAt(double x) const;

    document::Workspace &m_workspace;
    document::Problems &m_problems;
    const TimeSlider &m_slider;
    /// Indices of findings from the bottom up: short ones lie on long ones, so that each can be reached.
    std::vector<int> m_stack;
};

} // namespace marey::timeline
