#pragma once

#include "widgets/render/passes/Batches.h"
#include "widgets/render/passes/Clouds.h"
#include "widgets/render/passes/RenderTexture.h"
#include "widgets/render/passes/ShadowFit.h"

#include <deque>

namespace marey::render {

/// Draws the bodies' depths as each lamp sees them, and leaves the maps bound for the passes that follow.
class ShadowPass
{
public:
    ShadowPass(Shaders &shaders, Materials &materials);

    void draw(const Batches &batches, const Clouds &clouds, std::span<const ShadowFit> fits, const View &view);

private:
    Materials &m_materials;
    Program m_program;
    int m_size;
    std::deque<RenderTexture> m_maps;
};

} // namespace marey::render
