#include "widgets/render/passes/ContactPass.h"

namespace marey::render {

using Eigen::Vector2f;

ContactFit fitContacts(std::span<const Eigen::AlignedBox3f> bodies, const View &view)
{
    // The blur's, and one that stays clear.
    constexpr float marginTexels = 7;
    constexpr int grain = 32;
    const auto span = static_cast<float>(view.camera.span());
    // It keeps its size and its place in the world while things move.
    const float texel = std::exp2(std::round(4 * std::log2(span / 64)) / 4);
    const Eigen::Vector3f margin(marginTexels * texel, 0, marginTexels * texel);
    ContactFit fit{.reach = 5 * texel};

    Eigen::AlignedBox2f covered;
    for (const Eigen::AlignedBox3f &body : bodies) {
        Eigen::AlignedBox3f under(body.min() - margin, body.max() + margin);
        under.min().y() = std::min(under.min().y(), view.groundLevel());
        if (view.areaOf(under).isEmpty())
            continue;
        covered.extend(Vector2f(under.min().x(), under.min().z())).extend(Vector2f(under.max().x(), under.max().z()));
        under.min().y() = under.max().y() = view.groundLevel();
        if (body.min().y() < view.groundLevel() + 5 * fit.reach)
            fit.groundArea |= view.areaOf(under);
    }
    covered.clamp({Vector2f::Constant(-2 * span), Vector2f::Constant(2 * span)});
    if (covered.isEmpty() || !covered.sizes().allFinite())
        return {};

    const Eigen::Array2d focus(view.focus.x(), view.focus.z());
    const Eigen::Array2f corner =
        (((covered.min().cast<double>().array() + focus) / texel).floor() * texel - focus).cast<float>();
    const Eigen::Array2f texels = ((covered.max().array() - corner) / texel / grain).ceil().max(1) * grain;
    fit.size = {static_cast<int>(texels.x()), static_cast<int>(texels.y())};
    fit.toTexture << 1 / (texels * texel), -corner / (texels * texel);
    return fit;
}

ContactPass::ContactPass(Shaders &shaders)
    : m_heights(shaders.build({"body.vert"}, {"height.frag"}, "#define WITHOUT FLOOR\n")),
      m_blur(shaders.build({"screen.vert"}, {"blur.frag"}))
{}

void ContactPass::draw(const Batches &batches, const ContactFit &fit, const View &view)
{
    m_map.drawInto(fit.size.expandedTo({1, 1}));
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!fit.size.isEmpty()) {
        // As seen from below, so that the faces which are not culled are the undersides.
        Eigen::Matrix4f toClip = Eigen::Matrix4f::Zero();
        toClip.row(0) << 2 * fit.toTexture[0], 0, 0, 2 * fit.toTexture[2] - 1;
        toClip.row(1) << 0, 0, 2 * fit.toTexture[1], 2 * fit.toTexture[3] - 1;
        toClip(3, 3) = 1;
        {
            const GlEnabled blending(GL_BLEND);
            glBlendEquation(GL_MAX);
            m_heights.use();
            m_heights.set("projection", toClip);
            batches.draw(m_heights, view, Batches::Which::Opaque);
            glBlendEquation(GL_FUNC_ADD);
        }
        glBindVertexArray(m_noVertices.name());
        m_blur.use();
        for (const bool isAcross : {true, false}) {
            (isAcross ? m_halfBlurred : m_map).drawInto(fit.size);
            (isAcross ? m_map : m_halfBlurred).bind(contactUnit);
            m_blur.set("texel", isAcross ? Vector2f(1.0 / fit.size.width(), 0) : Vector2f(0, 1.0 / fit.size.height()));
            view.drawScreen();
        }
    }
    m_map.bind(contactUnit);
}

} // namespace marey::render
