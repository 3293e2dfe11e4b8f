#include "widgets/render/passes/ShadowPass.h"

namespace marey::render {

ShadowPass::ShadowPass(Shaders &shaders, Materials &materials)
    : m_materials(materials),
      m_program(shaders.build({"body.vert"}, {"depth.frag"}, "#define WITHOUT BULB\n")),
      m_size(shaders.quality().shadowSize)
{}

void ShadowPass::draw(const Batches &batches, const Clouds &clouds, std::span<const ShadowFit> fits, const View &view)
{
    const GlEnabled depthTest(GL_DEPTH_TEST);
    for (int lamp = 0; lamp < std::ssize(fits); ++lamp) {
        if (lamp == std::ssize(m_maps))
            m_maps.emplace_back(GL_DEPTH_COMPONENT32F);
        m_maps[lamp].drawInto({m_size, m_size});
        glClear(GL_DEPTH_BUFFER_BIT);
        m_program.use();
        m_program.set("projection", fits[lamp].toClip);
        batches.draw(m_program, view, Batches::Which::Opaque);
        batches.models().drawMaterials(m_materials, Materials::Pass::Depth, fits[lamp].toClip, view);
        clouds.drawShadows(fits[lamp].toClip, view.lighting.lamps[lamp].place, view);
        m_maps[lamp].bind(shadowUnit + lamp);
    }
}

} // namespace marey::render
