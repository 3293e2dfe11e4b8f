#include "widgets/render/passes/BodyPass.h"

namespace marey::render {

BodyPass::BodyPass(Shaders &shaders)
    : m_lit(shaders.build("body.vert", {"shadow.glsl", "body.frag"})),
      m_flat(shaders.build("body.vert", {"flat.frag"})),
      m_resolve(shaders.build("screen.vert", {"resolve.frag"})),
      m_samples(shaders.quality().samples)
{}

void BodyPass::draw(const Batches &batches, const View &view)
{
    QRect area;
    for (const Eigen::AlignedBox3f &box : batches.boxes())
        area |= view.areaOf(box);
    if (area.isEmpty())
        return;

    const GlScissor scissor(area);
    bindLayer(view.size);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    {
        const GlEnabled depthTest(GL_DEPTH_TEST);
        m_lit.use();
        m_lit.set("projection", view.toClip);
        batches.draw(m_lit, view);
    }
    if (batches.hasSelection())
        drawOutline(batches, view);

    const GlEnabled blending(GL_BLEND);
    view.bindTarget();
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, m_color.name());
    glBindVertexArray(m_noVertices.name());
    m_resolve.use();
    view.drawScreen();
}

void BodyPass::bindLayer(const QSize &size)
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_layer.name());
    glViewport(0, 0, size.width(), size.height());
    if (std::exchange(m_size, size) == size)
        return;
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, m_color.name());
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, m_samples, GL_RGBA8, size.width(), size.height(), GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, m_color.name(), 0);
    glBindRenderbuffer(GL_RENDERBUFFER, m_depth.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, m_samples, GL_DEPTH24_STENCIL8, size.width(), size.height());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, m_depth.name());
}

/// The selection's silhouette, shifted a little each way and kept off the silhouette itself. Unlike a swollen copy,
/// that suits sharp edges and flat shapes, and it shows through whatever is in front.
void BodyPass::drawOutline(const Batches &batches, const View &view) const
{
    const GlEnabled stencilTest(GL_STENCIL_TEST);
    m_flat.use();
    m_flat.set("projection", view.toClip);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    batches.draw(m_flat, view, Batches::Which::Selected);

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    constexpr double width = 1.4;
    const double reach = 2 * width * view.options.pixelRatio;
    for (int degrees = 0; degrees < 360; degrees += 60) {
        const QPointF side(std::cos(kinematics::toRadians(degrees)), std::sin(kinematics::toRadians(degrees)));
        Eigen::Matrix4f shifted = view.toClip;
        shifted.row(0) += static_cast<float>(reach * side.x() / view.size.width()) * shifted.row(3);
        shifted.row(1) += static_cast<float>(reach * side.y() / view.size.height()) * shifted.row(3);
        m_flat.set("projection", shifted);
        batches.draw(m_flat, view, Batches::Which::Selected);
    }
}

} // namespace marey::render
