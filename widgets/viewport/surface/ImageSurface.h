#pragma once

#include "widgets/viewport/surface/Surface.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>

namespace marey::viewport {

/// Draws off screen, and paints the result as an image. A QOpenGLWidget makes Qt pass its whole window through OpenGL
/// whenever any part of it changes, which in software costs more than the scene does.
class ImageSurface : public QWidget, public Surface
{
public:
    ImageSurface(Client client, QWidget *parent);
    ~ImageSurface() override;

    /// Unless it does, it is not to be shown.
    bool drawsInSoftware();

    QWidget &widget() override { return *this; }
    void redraw() override;
    QImage picture() override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    bool makeCurrent();
    bool hasRenderer();

    Client m_client;
    QOffscreenSurface m_nowhere;
    QOpenGLContext m_context;
    std::unique_ptr<render::Renderer> m_renderer;
    bool m_hasFailed = false;
    std::unique_ptr<QOpenGLFramebufferObject> m_framebuffer;
    /// Kept, because the widgets that lie over this one have it painted again when they change.
    QImage m_picture;
};

} // namespace marey::viewport
