#include "widgets/render/passes/Clouds.h"

namespace marey::render {

namespace {

/// Two texels, as sphere.vert reads them.
struct PackedSphere {
    plugin::Picture::Point centre;
    float radius;
    plugin::Picture::Point tail;
    std::array<std::uint8_t, 4> color;
};

/// How many radii a glow reaches.
constexpr float glowReach = 3;

/// About how many times over the spheres cover the picture, or a shadow map that is fitted to them.
float overdrawOf(const std::vector<eval::Cloud> &clouds, const View &view)
{
    constexpr std::size_t samples = 256;
    double inPicture = 0;
    float casting = 0;
    Eigen::AlignedBox3f casters;
    for (const eval::Cloud &cloud : clouds) {
        const std::size_t stride = 1 + cloud.spheres.size() / samples;
        for (std::size_t at = 0; at < cloud.spheres.size(); at += stride) {
            const Eigen::Vector3f centre(cloud.spheres[at].centre.data());
            const float width = 2 * cloud.spheres[at].radius * (cloud.glows ? glowReach : 1);
            if (!std::isfinite(centre.sum() + width))
                continue;
            if (const Eigen::Vector4f clip = view.toClip * view.local(centre.cast<double>()).homogeneous();
                clip.head<2>().cwiseAbs().maxCoeff() < clip.w())
                inPicture += static_cast<double>(stride) *
                             std::min(1.0, std::pow(width / view.camera.spanAt(centre.cast<double>()), 2));
            if (cloud.glows)
                continue;
            casting += static_cast<float>(stride) * width * width;
            casters.extend(centre - Eigen::Vector3f::Constant(width / 2))
                .extend(centre + Eigen::Vector3f::Constant(width / 2));
        }
    }
    return std::max(static_cast<float>(inPicture), casting > 0 ? casting / casters.diagonal().squaredNorm() : 0);
}

std::size_t thinningFor(std::size_t spheres, float overdraw, const Quality &quality)
{
    const std::size_t forCount = spheres <= quality.mostParticles ? 1 : 1 + (spheres - 1) / quality.mostParticles;
    return std::max(forCount, 1 + static_cast<std::size_t>(overdraw / quality.mostOverdraw));
}

} // namespace

Clouds::Clouds(Shaders &shaders)
    : m_shadow(shaders.build({"sphere.vert"}, {"disc.frag"}, "#define FOR_SHADOW\n")),
      m_lit(shaders.build({"shadow.glsl", "shade.glsl", "sphere.vert"}, {"shadow.glsl", "shade.glsl", "sphere.frag"},
                          "#define LIT\n#define TAPS 1\n")),
      m_glow(shaders.build({"sphere.vert"}, {"glow.frag"}, "#define STREAKS\n"))
{}

void Clouds::fill(const std::vector<eval::Cloud> &clouds, const Quality &quality, const View &view)
{
    std::size_t total = 0;
    for (const eval::Cloud &cloud : clouds)
        total += cloud.spheres.size();
    const float overdraw = overdrawOf(clouds, view);
    const std::size_t thinning = thinningFor(total, overdraw, quality);
    constexpr double overdrawAtOnce = 8;
    m_atOnce =
        static_cast<int>(std::clamp(static_cast<double>(total) * overdrawAtOnce / std::max(overdraw, 1.0F), 1.0, 1e5));

    m_clouds.resize(clouds.size());
    m_boxes.clear();
    std::vector<PackedSphere> drawn;
    for (std::size_t i = 0; i < clouds.size(); ++i) {
        const eval::Cloud &cloud = clouds[i];
        view.statistics.thinning = std::max(view.statistics.thinning, static_cast<int>(thinning * cloud.thinning));
        Eigen::AlignedBox3f box;
        float largest = 0;
        drawn.clear();
        drawn.reserve(cloud.spheres.size() / thinning + 1);
        const auto next = [&](std::size_t at) {
            return at + 1 + ((at + 1) % cloud.spheresEach == 0 ? (thinning - 1) * cloud.spheresEach : 0);
        };
        for (std::size_t at = 0; at < cloud.spheres.size(); at = next(at)) {
            const auto &[centre, radius, color] = cloud.spheres[at];
            const plugin::Picture::Point tail = at < cloud.tails.size() ? cloud.tails[at] : plugin::Picture::Point();
            const Eigen::Vector3f head(centre.data());
            const Eigen::Vector3f end = head + Eigen::Vector3f(tail.data());
            if (!std::isfinite(end.sum() + radius))
                continue;
            drawn.push_back({centre, radius, tail, color});
            box.extend(head).extend(end);
            largest = std::max(largest, radius);
        }
        m_clouds[i].count = static_cast<int>(drawn.size());
        m_clouds[i].glows = cloud.glows;
        upload(GL_TEXTURE_BUFFER, m_clouds[i].spheres.buffer, drawn, GL_STREAM_DRAW);
        makeRoomFor(drawn.size());
        const Vector3 spare = Vector3::Constant(largest * (cloud.glows ? glowReach : 1));
        if (!box.isEmpty())
            m_boxes.emplace_back(view.local(box.min().cast<double>() - spare),
                                 view.local(box.max().cast<double>() + spare));
    }
}

void Clouds::makeRoomFor(std::size_t quads)
{
    if (quads <= m_quads)
        return;
    m_quads = quads + quads / 2;
    constexpr std::array<std::uint32_t, 6> ofOne{0, 1, 2, 2, 1, 3};
    std::vector<std::uint32_t> corners(6 * m_quads);
    for (std::size_t at = 0; at < corners.size(); ++at)
        corners[at] = static_cast<std::uint32_t>(at / 6 * 4) + ofOne[at % 6];
    glBindVertexArray(m_vertexArray.name());
    upload(GL_ELEMENT_ARRAY_BUFFER, m_corners, corners, GL_STATIC_DRAW);
}

void Clouds::drawShadows(const Eigen::Matrix4f &toClip, const Eigen::Vector4f &lamp, const View &view) const
{
    m_shadow.use();
    m_shadow.set("viewer", lamp);
    draw(m_shadow, toClip, false, view);
}

void Clouds::drawLit(const View &view) const
{
    const GlEnabled smoothEdges(GL_SAMPLE_ALPHA_TO_COVERAGE);
    const GlEnabled opaqueSamples(GL_SAMPLE_ALPHA_TO_ONE);
    draw(m_lit, view.toClip, false, view);
}

void Clouds::drawGlowing(const View &view) const
{
    const GlEnabled blending(GL_BLEND);
    glDepthMask(GL_FALSE);
    // Each adds less the brighter the picture is already, so that a crowd of them goes to white and does not clip.
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    draw(m_glow, view.toClip, true, view);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_TRUE);
}

void Clouds::draw(const Program &program, const Eigen::Matrix4f &toClip, bool glowing, const View &view) const
{
    for (const Uploaded &cloud : m_clouds) {
        if (cloud.glows != glowing || cloud.count == 0)
            continue;
        program.use();
        program.set("projection", toClip);
        program.set("halo", glowing ? glowReach : 1.0F);
        program.set("spheres", firstFreeUnit);
        cloud.spheres.bind(firstFreeUnit, GL_RGBA32UI);
        glBindVertexArray(m_vertexArray.name());
        for (int first = 0; first < cloud.count && (cloud.count <= m_atOnce || !view.isAbandoned());
             first += m_atOnce) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
            const auto *offset = reinterpret_cast<const void *>(sizeof(std::uint32_t) * 6 * first);
            glDrawElements(GL_TRIANGLES, 6 * std::min(m_atOnce, cloud.count - first), GL_UNSIGNED_INT, offset);
            ++view.statistics.drawCalls;
        }
    }
}

} // namespace marey::render
