#include "widgets/render/passes/BodyPass.h"

namespace marey::render {

BodyPass::BodyPass(Shaders &shaders, Surfaces &surfaces, Materials &materials)
    : m_surfaces(surfaces),
      m_materials(materials),
      m_lit(shaders.build({"body.vert"}, {"shadow.glsl", "shade.glsl", "body.frag"})),
      m_ghost(shaders.build({"body.vert"}, {"ghost.frag"})),
      m_flat(shaders.build({"body.vert"}, {"flat.frag"})),
      m_resolve(shaders.build({"screen.vert"}, {"resolve.frag"})),
      m_samples(shaders.quality().samples),
      m_meshError(shaders.quality().meshError)
{}

void BodyPass::draw(const Batches &batches, const Clouds &clouds, const LinePass &lines, const View &view)
{
    QRect area;
    for (const Eigen::AlignedBox3f &box : clouds.boxes())
        area |= view.areaOf(box);
    for (const Eigen::AlignedBox3f &box : batches.boxes())
        area |= view.areaOf(box);
    m_ghosts.resize(view.options.helpers ? view.options.ghosts.size() : 0);
    for (std::size_t ghost = 0; ghost < m_ghosts.size(); ++ghost) {
        m_ghosts[ghost].fill(view.options.ghosts[ghost].bodies, m_meshError, m_surfaces, view);
        for (const Eigen::AlignedBox3f &box : m_ghosts[ghost].boxes())
            area |= view.areaOf(box);
    }
    if (area.isEmpty())
        return;

    const GlScissor scissor(area);
    bindLayer(view.size);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    {
        const GlEnabled depthTest(GL_DEPTH_TEST);
        const auto clipped = [&](const auto &draw) {
            std::optional<GlEnabled> floor;
            if (view.isFloorSolid())
                floor.emplace(GL_CLIP_DISTANCE0);
            draw();
        };
        clipped([&] {
            m_lit.use();
            m_lit.set("projection", view.toClip);
            batches.drawPlain(m_lit, view);
            batches.models().drawMaterials(m_materials, Materials::Pass::Solid, view.toClip, view);
            clouds.drawLit(view);
        });
        lines.drawBeforeBodies(view);
        clipped([&] {
            drawBlended(batches.models(), view);
            clouds.drawGlowing(view);
        });
        drawGhosts(view);
    }
    if (batches.selectedCount() > 0)
        drawOutline(batches, view);

    const GlEnabled blending(GL_BLEND);
    view.bindTarget();
    glBindTexture(layerType(), m_color.name());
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
    glBindTexture(layerType(), m_color.name());
    if (m_samples > 1) {
        glTexImage2DMultisample(layerType(), m_samples, GL_RGBA8, size.width(), size.height(), GL_TRUE);
    } else {
        glTexImage2D(layerType(), 0, GL_RGBA8, size.width(), size.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(layerType(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layerType(), m_color.name(), 0);
    glBindRenderbuffer(GL_RENDERBUFFER, m_depth.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, m_samples > 1 ? m_samples : 0, GL_DEPTH24_STENCIL8, size.width(),
                                     size.height());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, m_depth.name());
}

void BodyPass::drawBlended(const Models &models, const View &view) const
{
    const GlEnabled blending(GL_BLEND);
    glDepthMask(GL_FALSE);
    models.drawMaterials(m_materials, Materials::Pass::Blended, view.toClip, view);
    glDepthMask(GL_TRUE);
}

/// From the farthest to the nearest, each as its depths and then its colour, so that only its front surface shows.
void BodyPass::drawGhosts(const View &view)
{
    std::multimap<double, std::size_t, std::greater<>> byDepth;
    for (std::size_t ghost = 0; ghost < m_ghosts.size(); ++ghost) {
        if (const Eigen::AlignedBox3d box = view.options.ghosts[ghost].bodies.bounds(); !box.isEmpty())
            byDepth.emplace(view.camera.forward().dot(box.center()), ghost);
    }
    const GlEnabled blending(GL_BLEND);
    // What has not moved hides its own ghosts.
    const GlEnabled pushedBack(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    m_ghost.use();
    m_ghost.set("projection", view.toClip);
    for (const auto &[depth, ghost] : byDepth) {
        m_ghost.set("tint", view.options.ghosts[ghost].tint);
        m_ghost.set("opacity", view.options.ghosts[ghost].opacity);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        m_ghosts[ghost].draw(m_ghost, view);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthFunc(GL_EQUAL);
        m_ghosts[ghost].draw(m_ghost, view);
        glDepthFunc(GL_LESS);
    }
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
    // Among so many, nobody sees that the line is a little uneven.
    const int apart = batches.selectedCount() > 1000 ? 120 : 60;
    for (int degrees = 0; degrees < 360; degrees += apart) {
        const QPointF side(std::cos(kinematics::toRadians(degrees)), std::sin(kinematics::toRadians(degrees)));
        Eigen::Matrix4f shifted = view.toClip;
        shifted.row(0) += static_cast<float>(reach * side.x() / view.size.width()) * shifted.row(3);
        shifted.row(1) += static_cast<float>(reach * side.y() / view.size.height()) * shifted.row(3);
        m_flat.set("projection", shifted);
        batches.draw(m_flat, view, Batches::Which::Selected);
    }
}

} // namespace marey::render
