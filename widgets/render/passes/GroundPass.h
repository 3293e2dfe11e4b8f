#pragma once

#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

namespace marey::render {

/// Fills the picture with the sky, the ground, its grid and the shadows on it. All are behind every body.
class GroundPass
{
public:
    explicit GroundPass(Shaders &shaders);

    /// `shaded` are the pixels in which the ground may be shadowed.
    void draw(const QRect &shaded, const View &view);

private:
    void setGrid(const View &view) const;

    Program m_plain;
    Program m_backdrop;
    Program m_shadow;
    GlVertexArray m_noVertices;
};

} // namespace marey::render
