#pragma once

#include "widgets/render/passes/Batches.h"
#include "widgets/render/passes/Clouds.h"
#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

/// Draws the bodies' depths as the key light sees them, and leaves the map bound for the passes that follow.
class ShadowPass
{
public:
    ShadowPass(Shaders &shaders, Materials &materials);

    void draw(const Batches &batches, const Clouds &clouds, const ShadowFit &fit, const View &view);

private:
    Materials &m_materials;
    Program m_program;
    int m_size;
    GlTexture m_map;
    GlFramebuffer m_framebuffer;
};

} // namespace marey::render
