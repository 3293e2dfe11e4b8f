#pragma once

#include "widgets/viewport/surface/Surface.h"

#include <QOpenGLWidget>

namespace marey::viewport {

/// Keeps the picture on the graphics card. Moving it to another window gives it a new context, and so a new Renderer.
class GlSurface : public QOpenGLWidget, public Surface
{
public:
    GlSurface(Client client, QWidget *parent);
    ~GlSurface() override;

    QWidget &widget() override { return *this; }
    void redraw() override { update(); }
    QImage picture() override { return grabFramebuffer(); }

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void releaseRenderer();

    Client m_client;
    std::unique_ptr<render::Renderer> m_renderer;
    QMetaObject::Connection m_contextEnding;
};

} // namespace marey::viewport
