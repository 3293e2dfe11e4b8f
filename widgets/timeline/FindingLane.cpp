#include "widgets/timeline/FindingLane.h"

#include "widgets/common/Findings.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/LaneGround.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <numeric>

namespace marey::timeline {

using namespace common;

FindingLane::FindingLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_problems(document::Problems::of(workspace)), m_slider(slider)
{
    setFixedHeight(10);
    setMouseTracking(true);
    setAccessibleName(tr("Problems in time"));
    setStatusTip(tr("The motion's problems, the worst in red  ·  Click: go to the joint and the frame"));
    connect(&m_problems, &document::Problems::changed, this, &FindingLane::refresh);
    refresh();
}

void FindingLane::refresh()
{
    const std::vector<eval::Finding> &findings = m_problems.report().findings;
    m_stack.resize(findings.size());
    std::iota(m_stack.rbegin(), m_stack.rend(), 0);
    // There is nothing to see where angles flip.
    std::erase_if(m_stack, [&](int at) { return findings[at].kind == eval::FaultKind::Flip; });
    // The worst lie on top, and the shorter of two that are alike.
    std::ranges::stable_sort(m_stack, {}, [&](int at) {
        return std::pair(severityColor(findings[at]) == colors::error, -findings[at].frames.count());
    });
    setVisible(m_problems.isOpen() && !m_problems.character().isEmpty());
    update();
}

QRectF FindingLane::barOf(const eval::Finding &finding) const
{
    const Timing &timing = m_workspace.scene().timing();
    const Axis axis = m_slider.axis();
    return {QPointF(axis.pixel(timing.timeOf(finding.frames.first)) - 2, 1),
            QPointF(axis.pixel(timing.timeOf(finding.frames.last)) + 2, height() - 1)};
}

int FindingLane::findingAt(double x) const
{
    const auto found = std::find_if(m_stack.rbegin(), m_stack.rend(), [&](int at) {
        const QRectF bar = barOf(m_problems.report().findings[at]);
        return x >= bar.left() - 1 && x <= bar.right() + 1;
    });
    return found == m_stack.rend() ? -1 : *found;
}

void FindingLane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintLaneGround(painter, rect());
    painter.setPen(colors::base);
    for (const int at : m_stack) {
        const eval::Finding &finding = m_problems.report().findings[at];
        painter.setBrush(severityColor(finding));
        painter.drawRoundedRect(barOf(finding), 2, 2);
    }
}

void FindingLane::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        m_problems.visit(findingAt(event->position().x()));
}

void FindingLane::mouseMoveEvent(QMouseEvent *event)
{
    setCursor(findingAt(event->position().x()) < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
}

bool FindingLane::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto &help = *static_cast<QHelpEvent *>(event);
    const int at = findingAt(help.x());
    QToolTip::showText(help.globalPos(), at < 0 ? QString() : findingTip(m_problems.report().findings[at]), this);
    return true;
}

} // namespace marey::timeline
