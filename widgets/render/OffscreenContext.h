#pragma once

#include "model/base/Result.h"

#include <QImage>

#include <functional>
#include <memory>

namespace marey::render {

/// An OpenGL 3.3 core context that needs no display, through EGL's surfaceless platform. It is current on the thread
/// that made it, and must outlive any Renderer made in it.
class OffscreenContext
{
public:
    static Result<std::unique_ptr<OffscreenContext>> create();
    ~OffscreenContext();
    Q_DISABLE_COPY_MOVE(OffscreenContext)

    /// Calls `draw` with a framebuffer of this size bound, and returns what it drew: as RGBX, or as premultiplied RGBA.
    Result<QImage> capture(const QSize &size, const std::function<void()> &draw, bool hasAlpha = false);

private:
    struct Target;

    OffscreenContext(void *display, void *context);

    void *m_display;
    void *m_context;
    std::unique_ptr<Target> m_target;
};

} // namespace marey::render
