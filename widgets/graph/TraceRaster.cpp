#include "widgets/graph/TraceRaster.h"

#include <QPainter>

#include <algorithm>

namespace marey::graph {

namespace {

/// Lays an opaque colour over a premultiplied pixel.
void blend(QRgb &pixel, QRgb color, double coverage)
{
    const auto share = static_cast<QRgb>(coverage * 256);
    const auto mixed = [&](int shift) {
        constexpr QRgb alternate = 0x00ff00ff;
        const QRgb sum = ((color >> shift) & alternate) * share + ((pixel >> shift) & alternate) * (256 - share);
        return ((sum >> 8) & alternate) << shift;
    };
    pixel = mixed(0) | mixed(8);
}

} // namespace

TraceRaster::TraceRaster(QSizeF size, double pixelRatio)
    : m_columns((size * pixelRatio).toSize().transposed(), QImage::Format_ARGB32_Premultiplied),
      m_pixelRatio(pixelRatio),
      m_pixels(reinterpret_cast<QRgb *>(m_columns.bits())),
      m_height(m_columns.width())
{
    m_columns.fill(0);
}

void TraceRaster::fill(int column, double top, double bottom, QRgb color)
{
    top = std::max(top - 0.6 * m_pixelRatio, 0.0);
    bottom = std::min(bottom + 0.6 * m_pixelRatio, m_height - 1e-6);
    if (!(top < bottom))
        return;
    QRgb *pixels = m_pixels + static_cast<std::ptrdiff_t>(column) * m_height;
    const int first = static_cast<int>(top);
    const int last = static_cast<int>(bottom);
    blend(pixels[first], color, std::min<double>(first + 1, bottom) - top);
    if (last == first)
        return;
    int row = first + 1;
    for (; row + 4 <= last; row += 4)
        std::fill_n(pixels + row, 4, color);
    std::fill(pixels + row, pixels + last, color);
    blend(pixels[last], color, bottom - last);
}

void TraceRaster::paint(QPainter &painter, QPointF topLeft) const
{
    QImage upright = m_columns.transformed(QTransform().rotate(90)).mirrored(true, false);
    upright.setDevicePixelRatio(m_pixelRatio);
    painter.drawImage(topLeft, upright);
}

} // namespace marey::graph
