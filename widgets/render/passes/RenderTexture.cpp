#include "widgets/render/passes/RenderTexture.h"

#include "widgets/render/passes/Shaders.h"

#include <utility>

namespace marey::render {

void RenderTexture::drawInto(const QSize &size)
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.name());
    glViewport(0, 0, size.width(), size.height());
    if (std::exchange(m_size, size) == size)
        return;
    const bool isDepth = m_format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, m_texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(m_format), size.width(), size.height(), 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (isDepth) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           m_texture.name(), 0);
}

void RenderTexture::bind(int unit) const
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, m_texture.name());
    glActiveTexture(GL_TEXTURE0 + layerUnit);
}

} // namespace marey::render
