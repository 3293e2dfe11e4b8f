#include "widgets/viewport/surface/ImageSurface.h"

#include <QPainter>
#include <QtMath>

namespace marey::viewport {

ImageSurface::ImageSurface(Client client, QWidget *parent) : QWidget(parent), m_client(std::move(client))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    m_nowhere.create();
    m_context.create();
}

ImageSurface::~ImageSurface()
{
    makeCurrent();
    m_renderer.reset();
    m_framebuffer.reset();
    m_context.doneCurrent();
}

bool ImageSurface::drawsInSoftware()
{
    return makeCurrent() && render::Renderer::isSoftware();
}

void ImageSurface::redraw()
{
    m_picture = {};
    update();
}

QImage ImageSurface::picture()
{
    const double ratio = devicePixelRatio();
    const QSize pixels(qCeil(width() * ratio), qCeil(height() * ratio));
    if (m_picture.size() == pixels || pixels.isEmpty() || !makeCurrent() || !hasRenderer())
        return m_picture;
    if (!m_framebuffer || m_framebuffer->size() != pixels)
        m_framebuffer = std::make_unique<QOpenGLFramebufferObject>(pixels);
    m_framebuffer->bind();
    m_client.draw(*m_renderer, pixels);
    m_picture = m_framebuffer->toImage().convertToFormat(QImage::Format_RGB32);
    m_picture.setDevicePixelRatio(ratio);
    return m_picture;
}

void ImageSurface::paintEvent(QPaintEvent * /*event*/)
{
    const QImage image = picture();
    QPainter(this).drawImage(QPoint(), image);
}

bool ImageSurface::makeCurrent()
{
    return m_context.makeCurrent(&m_nowhere);
}

/// Makes it when it is first needed, by which time the client is listening for a failure.
bool ImageSurface::hasRenderer()
{
    if (m_renderer || m_hasFailed)
        return !m_hasFailed;
    auto renderer = render::Renderer::create();
    m_hasFailed = !renderer;
    if (renderer)
        m_renderer = std::move(*renderer);
    else
        m_client.fail(renderer.error().cause);
    return !m_hasFailed;
}

} // namespace marey::viewport
