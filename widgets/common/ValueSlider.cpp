#include "widgets/common/ValueSlider.h"

#include <QApplication>
#include <QMouseEvent>
#include <QStyleOptionSlider>

#include <cmath>

namespace marey::common {

ValueSlider::ValueSlider(Interval travel, plugin::SliderScale scale, QWidget *parent)
    : QSlider(Qt::Horizontal, parent),
      m_travel(travel),
      m_logarithmic(scale == plugin::SliderScale::Logarithmic && travel.min > 0)
{
    setRange(0, 1000);
    setFocusPolicy(Qt::NoFocus);
    setStatusTip(tr("Drag: change the value  ·  Esc: cancel the drag"));
}

void ValueSlider::showValue(double number)
{
    number = std::max(m_travel.min, std::min(number, m_travel.max));
    const double fraction = m_logarithmic ? std::log(number / m_travel.min) / std::log(m_travel.max / m_travel.min)
                                          : (number - m_travel.min) / (m_travel.max - m_travel.min);
    setValue(std::isfinite(fraction) ? qRound(fraction * maximum()) : 0);
}

QRect ValueSlider::handleRect() const
{
    QStyleOptionSlider option;
    initStyleOption(&option);
    return style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
}

void ValueSlider::dragTo(double x)
{
    const double span = m_travel.max - m_travel.min;
    if (!m_grip || !(span > 0))
        return;
    m_lastX = x;
    const double fraction = std::clamp((x - *m_grip) / std::max(1, width() - handleRect().width()), 0.0, 1.0);
    const double exact =
        m_logarithmic ? m_travel.min * std::pow(m_travel.max / m_travel.min, fraction) : m_travel.min + fraction * span;
    const double stepsPerUnit = std::pow(10, -std::floor(std::log10((m_logarithmic ? exact : span) / 100)));
    emit dragged(std::clamp(std::round(exact * stepsPerUnit) / stepsPerUnit, m_travel.min, m_travel.max));
}

bool ValueSlider::endDrag()
{
    qApp->removeEventFilter(this);
    return std::exchange(m_grip, std::nullopt).has_value();
}

void ValueSlider::cancelDrag()
{
    if (endDrag())
        emit dragCancelled();
}

void ValueSlider::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return cancelDrag();
    const QRect handle = handleRect();
    m_lastX = event->position().x();
    const bool onHandle = m_lastX >= handle.left() && m_lastX <= handle.right();
    m_grip = onHandle ? m_lastX - handle.left() : handle.width() / 2.0;
    // The slider never has the focus, so that is where Escape can be heard.
    qApp->installEventFilter(this);
    if (!onHandle)
        dragTo(m_lastX);
}

void ValueSlider::mouseMoveEvent(QMouseEvent *event)
{
    if (event->position().x() != m_lastX)
        dragTo(event->position().x());
}

void ValueSlider::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && endDrag())
        emit dragFinished();
}

void ValueSlider::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

void ValueSlider::hideEvent(QHideEvent *)
{
    cancelDrag();
}

bool ValueSlider::eventFilter(QObject *, QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || static_cast<QKeyEvent *>(event)->key() != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        cancelDrag();
    return true;
}

} // namespace marey::common
