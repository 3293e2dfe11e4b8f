#include "widgets/render/Renderer.h"

#include "widgets/render/passes/BodyPass.h"
#include "widgets/render/passes/ContactPass.h"
#include "widgets/render/passes/GroundPass.h"
#include "widgets/render/passes/LinePass.h"
#include "widgets/render/passes/ShadowPass.h"

namespace marey::render {

namespace {

Quality qualityOfContext(Purpose purpose)
{
    Quality quality{.samples = 8, .shadowSize = 2048, .shadowTaps = 4};
    if (purpose == Purpose::Draft)
        quality = {.samples = 1,
                   .shadowSize = 512,
                   .shadowTaps = 1,
                   .meshError = 0.6F,
                   .textureSize = 1024,
                   .hasContactShadows = false};
    else if (Renderer::isSoftware() && purpose == Purpose::Final)
        quality = {.samples = 4, .shadowSize = 1024, .shadowTaps = 2, .meshError = 0.15F};
    else if (Renderer::isSoftware())
        quality = {.samples = 4,
                   .shadowSize = 1024,
                   .shadowTaps = 2,
                   .mostParticles = 40'000,
                   .mostOverdraw = 30,
                   .meshError = 0.3F,
                   .textureSize = 2048};
    else if (purpose == Purpose::Interactive)
        quality.mostOverdraw = 1000;
    quality.waitsForTextures = purpose != Purpose::Interactive;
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
          contacts(shaders),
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
    ContactPass contacts;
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
    const View view(camera, drawables, size, options, statistics);
    Passes &passes = *m_passes;
    passes.shaders.setLights(
        {view.lighting.isDefault ? 0 : static_cast<int>(view.lighting.lamps.size()), view.lighting.shadows});
    passes.batches.fill(drawables, passes.quality.meshError, passes.surfaces, view);
    passes.batches.models().requestTextures(passes.materials.textures());
    passes.materials.textures().settle(view);
    passes.clouds.fill(drawables.clouds, passes.quality, view);
    std::vector<Eigen::AlignedBox3f> casters = passes.batches.boxes();
    std::ranges::copy(passes.clouds.boxes(), std::back_inserter(casters));
    const std::vector<ShadowFit> shadows = fitShadows(casters, view, passes.quality);
    const ContactFit contact =
        passes.quality.hasContactShadows ? fitContacts(passes.batches.standingBoxes(), view) : ContactFit();
    passes.viewBlock.upload(view, shadows, contact);

    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_BLEND);
    passes.shadows.draw(passes.batches, passes.clouds, shadows, view);
    passes.contacts.draw(passes.batches, contact, view);
    QRect shaded = contact.groundArea;
    for (const ShadowFit &shadow : shadows)
        shaded |= shadow.groundArea;
    passes.ground.draw(shaded, view);
    passes.lines.drawUnderBodies(drawables.lines, view);
    passes.bodies.draw(passes.batches, passes.clouds, passes.lines, view);
    passes.lines.drawHelpers(drawables, view);

    passes.surfaces.sweep();
    glBindVertexArray(0);
    glUseProgram(0);
    return statistics;
}

} // namespace marey::render
