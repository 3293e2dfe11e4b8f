#include "widgets/render/passes/GroundPass.h"

namespace marey::render {

namespace {

/// See toGround in ground.glsl. Zero where the ground is seen edge on.
Eigen::Matrix3f pictureToGround(const View &view)
{
    const Eigen::Matrix4d toClip = view.toClip.cast<double>();
    Eigen::Matrix<double, 4, 3> fromGround;
    fromGround << toClip.col(0), toClip.col(2), toClip.col(3) + view.groundLevel() * toClip.col(1);
    Eigen::Matrix3d toPicture;
    toPicture << fromGround.topRows<2>(), fromGround.row(3);
    const double span = view.camera.span();
    if (std::abs(toPicture.determinant()) * span * span < 1e-6 * std::pow(toClip(3, 3), 3))
        return Eigen::Matrix3f::Zero();
    return toPicture.inverse().cast<float>();
}

} // namespace

GroundPass::GroundPass(Shaders &shaders)
    : m_plain(shaders.build("screen.vert", {"ground.glsl", "backdrop.frag"}, "#define GRID 0\n")),
      m_backdrop(shaders.build("screen.vert", {"ground.glsl", "backdrop.frag"}, "#define GRID 1\n")),
      m_shadow(shaders.build("screen.vert", {"ground.glsl", "shadow.glsl", "groundshadow.frag"}))
{}

void GroundPass::draw(const QRect &shaded, const View &view)
{
    const Eigen::Matrix3f toGround = pictureToGround(view);
    view.bindTarget();
    glBindVertexArray(m_noVertices.name());
    if (view.options.backdrop) {
        const Program &program = view.options.grid ? m_backdrop : m_plain;
        program.use();
        program.set("toGround", toGround);
        if (view.options.grid)
            setGrid(view);
        view.drawScreen();
    } else {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    if (shaded.isEmpty())
        return;
    const GlScissor scissor(shaded);
    const GlEnabled blending(GL_BLEND);
    m_shadow.use();
    m_shadow.set("toGround", toGround);
    view.drawScreen();
}

/// Lines are powers of ten apart. As the camera draws back each set fades to the strength of the finer one before it.
void GroundPass::setGrid(const View &view) const
{
    const double level = std::log10(std::max(view.camera.span(), std::abs(view.focus.y())) / 8);
    const double spacing = std::pow(10, std::floor(level));
    const auto fade = static_cast<float>(level - std::floor(level));

    constexpr float minor = 0.16F;
    constexpr float major = 0.3F;
    const Eigen::Vector2d phase(std::fmod(view.focus.x(), 100 * spacing), std::fmod(view.focus.z(), 100 * spacing));

    m_backdrop.set("gridSpacing", static_cast<float>(spacing));
    m_backdrop.set("gridPhase", Eigen::Vector2f(phase.cast<float>()));
    m_backdrop.set("gridStrengths", Eigen::Vector3f(minor * (1 - fade), std::lerp(major, minor, fade), major));
    m_backdrop.set("axisStrength", view.options.helpers ? 0.7F : 0);
    m_backdrop.set("xAxisColor", view.options.xAxisColor);
    m_backdrop.set("zAxisColor", view.options.zAxisColor);
}

} // namespace marey::render
