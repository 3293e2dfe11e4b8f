#pragma once

#include "widgets/viewport/surface/Surface.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QThreadPool>

#include <future>

namespace marey::viewport {

/// A thread with an OpenGL context of its own, which draws one picture after another.
class DrawingThread
{
public:
    struct Drawing {
        QImage picture;
        render::Statistics statistics;
        std::chrono::steady_clock::duration time{};
    };

    DrawingThread();
    /// Abandons the picture that is being drawn.
    ~DrawingThread();
    Q_DISABLE_COPY_MOVE(DrawingThread)

    bool isSoftware();
    /// It copies the shot. `whenReady` is called on the drawing thread.
    std::future<Result<Drawing>> draw(Surface::Shot shot, const QSize &pixels, std::function<void()> whenReady);

private:
    Result<Drawing> drawNow(const Surface::Shot &shot, const QSize &pixels);

    QOffscreenSurface m_nowhere;
    std::atomic<bool> m_isEnding = false;
    QThreadPool m_thread;
    // Only that thread touches these.
    std::unique_ptr<QOpenGLContext> m_context;
    std::unique_ptr<render::Renderer> m_renderer;
    std::unique_ptr<QOpenGLFramebufferObject> m_framebuffer;
};

} // namespace marey::viewport
