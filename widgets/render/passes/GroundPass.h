#pragma once

#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

/// Fills the picture with the sky, the ground, its grid and the shadows on it. All are behind every body.
class GroundPass
{
public:
    explicit GroundPass(Shaders &shaders);

    void draw(const ShadowFit &shadow, const View &view);

private:
    void setGrid(const View &view) const;

    Program m_backdrop;
    Program m_shadow;
    GlVertexArray m_noVertices;
};

} // namespace marey::render
