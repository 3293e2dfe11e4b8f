#include "widgets/viewport/AxisTriad.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::viewport {

AxisTriad::AxisTriad(const Navigator &navigator, QWidget *parent)
    : QWidget(parent), m_worldToCamera(navigator.camera().orientation.conjugate())
{
    setFixedSize(80, 80);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&navigator, &Navigator::moved, this, [this, &navigator] {
        const Eigen::Matrix3d now(navigator.camera().orientation.conjugate());
        if (std::exchange(m_worldToCamera, now) != now)
            update();
    });
}

void AxisTriad::paintEvent(QPaintEvent * /*event*/)
{
    constexpr double reach = 26;
    constexpr double radius = 7.5;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    QFont letters = font();
    letters.setPixelSize(10);
    letters.setBold(true);
    painter.setFont(letters);

    std::array farToNear{0, 1, 2};
    std::ranges::sort(farToNear, {}, [&](int axis) { return m_worldToCamera(2, axis); });
    for (const int axis : farToNear) {
        const QPointF tip(reach * m_worldToCamera(0, axis), -reach * m_worldToCamera(1, axis));
        const QColor color = common::colors::axes[axis].darker(m_worldToCamera(2, axis) < -0.01 ? 135 : 100);
        painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(), tip);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(tip, radius, radius);
        painter.setPen(common::colors::base);
        painter.drawText(QRectF(tip.x() - radius, tip.y() - radius, 2 * radius, 2 * radius), Qt::AlignCenter,
                         QChar('X' + axis));
    }
}

} // namespace marey::viewport
