#include "widgets/render/Renderer.h"

#include "widgets/render/passes/BodyPass.h"
#include "widgets/render/passes/GroundPass.h"
#include "widgets/render/passes/LinePass.h"
#include "widgets/render/passes/ShadowPass.h"

namespace marey::render {

namespace {

Quality qualityOfContext(Purpose purpose)
{
    Quality quality = Renderer::isSoftware() && purpose == Purpose::Interactive
                          ? Quality{.samples = 4,
                                    .shadowSize = 1024,
                                    .shadowTaps = 2,
                                    .mostParticles = 100'000,
                                    .meshError = 0.3F,
                                    .textureSize = 2048}
                          : Quality{.samples = 8, .shadowSize = 2048, .shadowTaps = 4};
    quality.waitsForTextures = purpose == Purpose::Final;
    quality.samples =
        std::clamp(std::min(glInteger(GL_MAX_COLOR_TEXTURE_SAMPLES), glInteger(GL_MAX_SAMPLES)), 1, quality.samples);
    return quality;
}

} // namespace

struct Renderer::Passes {
    explicit Passes(const Quality &chosen)
        : quality(chosen),
          shaders(chosen),
          surfaces(shaders),
          materials(shaders),
          clouds(shaders),
          shadows(shaders, materials),
          ground(shaders),
          bodies(shaders, surfaces, materials),
          lines(shaders)
    {}

    Quality quality;
    Shaders shaders;
    Surfaces surfaces;
    Materials materials;
    ViewBlock viewBlock;
    Batches batches;
    Clouds clouds;
    ShadowPass shadows;
    GroundPass ground;
    BodyPass bodies;
    LinePass lines;
};

Result<std::unique_ptr<Renderer>> Renderer::create(Purpose purpose)
{
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
        return Diagnostic{QString("OpenGL 3.3 is needed, but the graphics driver offers %1")
                              .arg(reinterpret_cast<const char *>(glGetString(GL_VERSION)))};
    }
    auto passes = std::make_unique<Passes>(qualityOfContext(purpose));
    if (!passes->shaders.failure().isEmpty())
        return Diagnostic{passes->shaders.failure()};
    return std::unique_ptr<Renderer>(new Renderer(std::move(passes)));
}

bool Renderer::isSoftware()
{
    const QString name = reinterpret_cast<const char *>(glGetString(GL_RENDERER));
    const auto isNamed = [&](const char *part) { return name.contains(part, Qt::CaseInsensitive); };
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "swrast", "software"}, isNamed);
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : m_passes(std::move(passes)) {}

Renderer::~Renderer() = default;

Statistics Renderer::render(const eval::Drawables &drawables, const Camera &camera, const QSize &size,
                            const Options &options)
{
    Statistics statistics;
    if (size.isEmpty())
        return statistics;
    const View view(camera, drawables.lights, size, options, statistics);
    Passes &passes = *m_passes;
    passes.shaders.setLights(view.lighting.isDefault ? 0 : static_cast<int>(view.lighting.lamps.size()));
    passes.batches.fill(drawables, passes.quality.meshError, passes.surfaces, view);
    passes.batches.models().requestTextures(passes.materials.textures());
    passes.materials.textures().settle(view);
    passes.clouds.fill(drawables.clouds, passes.quality.mostParticles, view);
    std::vector<Eigen::AlignedBox3f> casters = passes.batches.boxes();
    std::ranges::copy(passes.clouds.boxes(), std::back_inserter(casters));
    const ShadowFit shadow = fitShadow(casters, view, passes.quality);
    passes.viewBlock.upload(view, shadow);

    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_BLEND);
    passes.shadows.draw(passes.batches, passes.clouds, shadow, view);
    passes.ground.draw(shadow, view);
    passes.lines.drawUnderBodies(drawables.lines, view);
    passes.bodies.draw(passes.batches, passes.clouds, passes.lines, view);
    passes.lines.drawHelpers(drawables, view);

    passes.surfaces.sweep();
    glBindVertexArray(0);
    glUseProgram(0);
    return statistics;
}

} // namespace marey::render
