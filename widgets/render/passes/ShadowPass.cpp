#include "widgets/render/passes/ShadowPass.h"

namespace marey::render {

ShadowPass::ShadowPass(Shaders &shaders, Materials &materials)
    : m_materials(materials),
      m_program(shaders.build("body.vert", {"depth.frag"})),
      m_size(shaders.quality().shadowSize)
{
    glBindTexture(GL_TEXTURE_2D, m_map.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, m_size, m_size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    glBindTexture(GL_TEXTURE_2D, 0);

    const int bound = glInteger(GL_DRAW_FRAMEBUFFER_BINDING);
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_map.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
}

void ShadowPass::draw(const Batches &batches, const Clouds &clouds, const ShadowFit &fit, const View &view)
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.name());
    glViewport(0, 0, m_size, m_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (view.lighting.castsShadows) {
        const GlEnabled depthTest(GL_DEPTH_TEST);
        m_program.use();
        m_program.set("projection", fit.toClip);
        batches.draw(m_program, view, Batches::Which::Opaque);
        batches.models().drawMaterials(m_materials, Materials::Pass::Depth, fit.toClip, view);
        clouds.drawShadows(fit.toClip, view);
    }

    glActiveTexture(GL_TEXTURE0 + shadowUnit);
    glBindTexture(GL_TEXTURE_2D, m_map.name());
    glActiveTexture(GL_TEXTURE0 + layerUnit);
}

} // namespace marey::render
