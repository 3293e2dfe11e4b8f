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
    : m_shaders(shaders), m_shadow(shaders.build({"screen.vert"}, {"ground.glsl", "shadow.glsl", "groundshadow.frag"}))
{}

void GroundPass::draw(const QRect &shaded, const View &view)
{
    const Eigen::Matrix3f toGround = pictureToGround(view);
    view.bindTarget();
    glBindVertexArray(m_noVertices.name());
    if (view.options.backdrop) {
        drawBackdrop(toGround, view);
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
    m_shadow.set("hasFloor", static_cast<int>(view.options.backdrop));
    view.drawScreen();
}

void GroundPass::drawBackdrop(const Eigen::Matrix3f &toGround, const View &view)
{
    constexpr QSize cells(24, 60);
    const bool hasPools = std::ranges::any_of(view.lighting.lamps, [](const Lamp &lamp) { return lamp.place.w() > 0; });
    const QByteArray defines =
        QString("#define CELLS ivec2(%1, %2)\n#define POOLS %3\n#define GRID %4\n#define AXES %5\n")
            .arg(cells.width())
            .arg(cells.height())
            .arg(hasPools ? 1 : 0)
            .arg(view.options.grid ? 1 : 0)
            .arg(view.options.grid && view.options.helpers ? 1 : 0)
            .toUtf8();
    if (!m_backdrops.contains(defines))
        m_backdrops.emplace(
            defines, m_shaders.build({"ground.glsl", "backdrop.vert"}, {"ground.glsl", "backdrop.frag"}, defines));
    const Program &program = m_backdrops.at(defines);
    program.use();
    program.set("toGround", toGround);

    // Lines are powers of ten apart. As the camera draws back each set fades to the strength of the finer one before
    // it.
    const double level = std::log10(std::max(view.camera.span(), std::abs(view.focus.y())) / 8);
    const double spacing = std::pow(10, std::floor(level));
    const auto fade = static_cast<float>(level - std::floor(level));

    constexpr float minor = 0.16F;
    constexpr float major = 0.3F;
    const Eigen::Vector2d phase(std::fmod(view.focus.x(), 100 * spacing), std::fmod(view.focus.z(), 100 * spacing));

    program.set("gridSpacing", static_cast<float>(spacing));
    program.set("gridPhase", Eigen::Vector2f(phase.cast<float>()));
    program.set("gridStrengths", Eigen::Vector3f(minor * (1 - fade), std::lerp(major, minor, fade), major));
    program.set("gridGain", !view.sky || view.sky->floor.y() < 0.45F ? 2.35F : 0.3F);
    program.set("xAxisColor", view.options.xAxisColor);
    program.set("zAxisColor", view.options.zAxisColor);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (2 * cells.width() + 4) * cells.height());
    ++view.statistics.drawCalls;
}

} // namespace marey::render
