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
    void drawBackdrop(const Eigen::Matrix3f &toGround, const View &view);

    Shaders &m_shaders;
    /// By their defines.
    std::map<QByteArray, Program> m_backdrops;
    Program m_shadow;
    GlVertexArray m_noVertices;
};

} // namespace marey::render
