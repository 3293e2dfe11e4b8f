#pragma once

#include "widgets/render/passes/Gl.h"

#include <QSize>

namespace marey::render {

/// A texture that is drawn into, and then read with linear filtering. One of depths is read by comparison.
class RenderTexture
{
public:
    explicit RenderTexture(GLenum format) : m_format(format) {}

    /// Directs drawing to all of it. What it held is lost if the size is new.
    void drawInto(const QSize &size);
    void bind(int unit) const;

private:
    GLenum m_format;
    QSize m_size;
    GlTexture m_texture;
    GlFramebuffer m_framebuffer;
};

} // namespace marey::render
