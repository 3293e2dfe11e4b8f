#include "widgets/viewport/surface/GlSurface.h"

#include <QOpenGLContext>

namespace marey::viewport {

GlSurface::GlSurface(Client client, QWidget *parent) : QOpenGLWidget(parent), m_client(std::move(client))
{
    // Every pixel is drawn each time, so Qt need not clear them first.
    setUpdateBehavior(PartialUpdate);
}

GlSurface::~GlSurface()
{
    releaseRenderer();
}

void GlSurface::initializeGL()
{
    auto renderer = render::Renderer::create();
    if (!renderer) {
        m_client.fail(renderer.error().cause);
        return;
    }
    m_renderer = std::move(*renderer);
    m_contextEnding = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlSurface::releaseRenderer);
}

void GlSurface::paintGL()
{
    if (!m_renderer)
        return;
    const Shot shot = m_client.compose();
    m_client.finish(m_renderer->render(shot.drawables, shot.camera, size() * devicePixelRatio(), shot.options));
}

void GlSurface::releaseRenderer()
{
    disconnect(m_contextEnding);
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

} // namespace marey::viewport
