#pragma once

#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::timeline {

/// The plate under the time slider and under each lane. It leaves the painter antialiased, with no pen.
inline void paintLaneGround(QPainter &painter, const QRect &area)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(common::colors::base);
    painter.drawRoundedRect(area, 4, 4);
}

} // namespace marey::timeline
