#pragma once

#include "model/base/Timing.h"

#include <QSlider>

namespace marey::common {

/// A slider over real numbers. It only reports drags; its owner says what to show.
class ValueSlider : public QSlider
{
    Q_OBJECT

public:
    /// A travel that reaches zero or below is linear, whatever `scale` says.
    ValueSlider(Interval travel, plugin::SliderScale scale, QWidget *parent = nullptr);

    /// A number beyond the travel shows at its end.
    void showValue(double number);
    void cancelDrag();

    QSize sizeHint() const override { return {40, 16}; }

signals:
    /// Rounded to about what a pixel is worth.
    void dragged(double number);
    void dragFinished();
    void dragCancelled();

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QRect handleRect() const;
    void dragTo(double x);
    /// Whether there was a drag to end.
    bool endDrag();

    Interval m_travel;
    bool m_logarithmic;
    /// During a drag: from the handle's left edge to the pointer.
    std::optional<double> m_grip;
    double m_lastX = 0;
};

} // namespace marey::common
