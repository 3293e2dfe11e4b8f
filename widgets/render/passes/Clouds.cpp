#include "widgets/render/passes/Clouds.h"

#include "model/eval/looks/CloudBounds.h"

namespace marey::render {

namespace {

using Sphere = plugin::Picture::Sphere;

/// How many radii a glow reaches.
constexpr float glowReach = 3;

} // namespace

Clouds::Clouds(Shaders &shaders)
    : m_shadow(shaders.build("sphere.vert", {"disc.frag"})),
      m_lit(shaders.build("sphere.vert", {"shadow.glsl", "shade.glsl", "sphere.frag"})),
      m_glow(shaders.build("sphere.vert", {"glow.frag"}))
{}

void Clouds::fill(const std::vector<eval::Cloud> &clouds, std::size_t most, const View &view)
{
    std::size_t total = 0;
    for (const eval::Cloud &cloud : clouds)
        total += cloud.spheres.size();
    const std::size_t thinning = total <= most ? 1 : 1 + (total - 1) / most;
    view.statistics.thinning = static_cast<int>(thinning);

    m_clouds.resize(clouds.size());
    m_boxes.clear();
    for (std::size_t i = 0; i < clouds.size(); ++i) {
        Uploaded &uploaded = m_clouds[i];
        std::vector<Sphere> some(thinning > 1 ? (clouds[i].spheres.size() + thinning - 1) / thinning : 0);
        for (std::size_t at = 0; at < some.size(); ++at)
            some[at] = clouds[i].spheres[at * thinning];
        const std::vector<Sphere> &drawn = thinning > 1 ? some : clouds[i].spheres;
        uploaded.count = static_cast<int>(drawn.size());
        uploaded.glows = clouds[i].glows;
        glBindVertexArray(uploaded.vertexArray.name());
        upload(GL_ARRAY_BUFFER, uploaded.buffer, drawn, GL_STREAM_DRAW);
        bindAttribute(0, 4, sizeof(Sphere), 0, 1);
        bindAttribute(1, 4, sizeof(Sphere), offsetof(Sphere, color), 1, GL_UNSIGNED_BYTE);

        const Eigen::AlignedBox3d box = eval::wholeBounds(clouds[i], clouds[i].glows ? glowReach : 1);
        if (!box.isEmpty())
            m_boxes.emplace_back(view.local(box.min()), view.local(box.max()));
    }
}

void Clouds::drawShadows(const Eigen::Matrix4f &toClip, const View &view) const
{
    m_shadow.use();
    m_shadow.set("forShadow", 1);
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
    draw(m_glow, view.toClip, true, view);
    glDepthMask(GL_TRUE);
}

void Clouds::draw(const Program &program, const Eigen::Matrix4f &toClip, bool glowing, const View &view) const
{
    for (const Uploaded &cloud : m_clouds) {
        if (cloud.glows != glowing)
            continue;
        program.use();
        program.set("projection", toClip);
        program.set("halo", glowing ? glowReach : 1.0F);
        glBindVertexArray(cloud.vertexArray.name());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, cloud.count);
        ++view.statistics.drawCalls;
    }
}

} // namespace marey::render
