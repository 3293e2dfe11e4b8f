#include "widgets/viewport/surface/ImageSurface.h"

#include <QPainter>
#include <QtMath>

namespace marey::viewport {

namespace {

/// The longest that input waits for a picture.
constexpr std::chrono::milliseconds quickPicture(50);

} // namespace

ImageSurface::ImageSurface(Client client, QWidget *parent) : QWidget(parent), m_client(std::move(client))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void ImageSurface::redraw()
{
    m_isOutdated = true;
    // The one that is being drawn will ask for the next.
    if (!m_drawing.valid())
        update();
}

QImage ImageSurface::picture()
{
    if (m_drawing.valid())
        takeDrawing();
    if (needsDrawing()) {
        startDrawing();
        takeDrawing();
    }
    update();
    return m_picture;
}

void ImageSurface::paintEvent(QPaintEvent *event)
{
    const qint64 shown = m_picture.cacheKey();
    const auto start = std::chrono::steady_clock::now();
    const auto takeWithin = [&](std::chrono::milliseconds wait) {
        if (m_drawing.valid() && m_drawing.wait_until(start + wait) == std::future_status::ready)
            takeDrawing();
    };
    takeWithin({});
    if (!m_drawing.valid() && needsDrawing()) {
        startDrawing();
        takeWithin(m_isSlow ? std::chrono::milliseconds() : quickPicture);
    }
    if (m_picture.cacheKey() != shown && !(visibleRegion() - event->region()).isEmpty())
        update();
    QPainter painter(this);
    if (m_picture.size() != pixels())
        painter.fillRect(rect(), palette().base());
    painter.drawImage(QPoint(), m_picture);
}

QSize ImageSurface::pixels() const
{
    return {qCeil(width() * devicePixelRatio()), qCeil(height() * devicePixelRatio())};
}

bool ImageSurface::needsDrawing() const
{
    return (m_isOutdated || m_size != pixels()) && !pixels().isEmpty() && !m_hasFailed;
}

void ImageSurface::startDrawing()
{
    m_isOutdated = false;
    m_size = pixels();
    const auto showIfUnseen = [this] {
        if (m_drawing.valid())
            update();
    };
    m_drawing = m_thread.draw(m_client.compose(), m_size, [this, showIfUnseen] {
        QMetaObject::invokeMethod(this, showIfUnseen, Qt::QueuedConnection);
    });
}

void ImageSurface::takeDrawing()
{
    Result<DrawingThread::Drawing> drawing = m_drawing.get();
    m_hasFailed = !drawing;
    if (!drawing)
        return m_client.fail(drawing.error().cause);
    m_picture = std::move(drawing->picture);
    m_picture.setDevicePixelRatio(devicePixelRatio());
    m_isSlow = drawing->time > quickPicture;
    if (!needsDrawing())
        m_client.finish(drawing->statistics);
}

} // namespace marey::viewport
