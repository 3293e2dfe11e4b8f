#include "widgets/timeline/TimeSlider.h"

#include "model/document/SelectedChannels.h"
#include "model/document/Simulator.h"
#include "widgets/common/Marks.h"
#include "widgets/common/Ruler.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/LaneGround.h"

#include <QMouseEvent>
#include <QPainter>

namespace marey::timeline {

using namespace common;

TimeSlider::TimeSlider(document::Workspace &workspace, QWidget *parent) : QWidget(parent), m_workspace(workspace)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setStatusTip(tr("Click or drag: move the playhead  ·  I, O: set the in and out marks"));
    const auto findKeysAgain = [this] {
        m_keyTimes.reset();
        update();
    };
    connect(&workspace, &document::Workspace::timeChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.simulator(), &document::Simulator::advanced, this, qOverload<>(&QWidget::update));
    connect(&workspace, &document::Workspace::selectionChanged, this, findKeysAgain);
    connect(&workspace.document(), &document::Document::sceneChanged, this, findKeysAgain);
}

void TimeSlider::setTimeUnit(TimeUnit unit)
{
    m_unit = unit;
    update();
}

Axis TimeSlider::axis() const
{
    const Timing &timing = m_workspace.scene().timing();
    return {0, timing.timeOf(std::max(timing.lastFrame(), 1)), 12, width() - 12.0};
}

void TimeSlider::paintEvent(QPaintEvent *)
{
    const double fps = m_workspace.scene().timing().fps;
    QPainter painter(this);
    painter.setFont(scaleFont(font()));
    paintLaneGround(painter, rect());

    paintMarks(painter);
    paintSimulation(painter);
    paintRuler(painter, rect(), timeTicks(axis(), fps, m_unit), axis().pixel(m_workspace.time()));
    paintKeys(painter);
    paintPlayhead(painter, rect(), axis().pixel(m_workspace.time()), timeLabel(m_workspace.time(), fps, m_unit));
}

void TimeSlider::paintMarks(QPainter &painter) const
{
    const Timing &timing = m_workspace.scene().timing();
    if (!timing.in && !timing.out)
        return;
    const double left = std::floor(axis().pixel(timing.timeOf(timing.markedFrames().first)));
    const double right = std::floor(axis().pixel(timing.timeOf(timing.markedFrames().last))) + 1;
    QColor tint = colors::accent;
    tint.setAlpha(40);
    painter.fillRect(QRectF(left, 0, right - left, height()), tint);
    if (timing.in)
        painter.fillRect(QRectF(left - 1, 0, 2, height()), colors::text);
    if (timing.out)
        painter.fillRect(QRectF(right - 1, 0, 2, height()), colors::text);
}

void TimeSlider::paintSimulation(QPainter &painter) const
{
    const document::Simulator::Status status = m_workspace.simulator().status();
    if (!status.frontier)
        return;
    const Axis along = axis();
    const bool isBehind = status.pending && *status.frontier < m_workspace.time() - 0.25;
    painter.fillRect(
        QRectF(along.fromPixel, height() - 3, along.pixel(std::min(*status.frontier, along.to)) - along.fromPixel, 3),
        isBehind ? colors::held : colors::captured);
}

void TimeSlider::paintKeys(QPainter &painter)
{
    if (!m_keyTimes)
        m_keyTimes = keyTimes(m_workspace);
    const Axis along = axis();
    std::vector<double> columns;
    for (const double time : *m_keyTimes) {
        const double x = std::floor(along.pixel(time));
        if (x >= along.fromPixel - 1 && x <= along.toPixel && (columns.empty() || x > columns.back()))
            columns.push_back(x);
    }

    // Diamonds that overlap run together, so crowded keys are drawn as ticks.
    constexpr double radius = 4.5;
    const double middle = height() - 9.0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const bool crowded = (i > 0 && columns[i] - columns[i - 1] < 2 * radius - 1) ||
                             (i + 1 < columns.size() && columns[i + 1] - columns[i] < 2 * radius - 1);
        if (crowded)
            painter.fillRect(QRectF(columns[i], middle - 3, 1, 6), colors::key);
        else
            drawKeyMark(painter, {columns[i] + 0.5, middle}, colors::base, colors::key, radius);
    }
}

void TimeSlider::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    emit scrubStarted();
    m_workspace.setTime(m_workspace.scene().timing().snapped(axis().value(event->position().x())));
}

void TimeSlider::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        m_workspace.setTime(m_workspace.scene().timing().snapped(axis().value(event->position().x())));
}

} // namespace marey::timeline
