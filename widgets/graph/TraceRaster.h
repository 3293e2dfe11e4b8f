#pragma once

#include <QImage>

namespace marey::graph {

/// A picture made of upright strokes, one pixel wide. It is stored column by column, so that a long stroke costs little
/// more than a short one, and a dense curve no more than a sparse one.
class TraceRaster
{
public:
    /// Transparent; `size` is in the painter's pixels.
    TraceRaster(QSizeF size, double pixelRatio);

    /// In device pixels, as are the arguments of `fill`.
    int width() const { return m_columns.height(); }
    double pixelRatio() const { return m_pixelRatio; }

    /// A stroke from `top` down to `bottom`, thickened to a line's width, with soft ends.
    void fill(int column, double top, double bottom, QRgb color);
    void paint(QPainter &painter, QPointF topLeft) const;

private:
    QImage m_columns;
    double m_pixelRatio;
    QRgb *m_pixels = nullptr;
    int m_height = 0;
};

} // namespace marey::graph
