#pragma once

#include "widgets/render/passes/Batches.h"
#include "widgets/render/passes/Clouds.h"
#include "widgets/render/passes/LinePass.h"

namespace marey::render {

/// Draws the lit bodies, the particles, the ghosts and the selection's outline into a multisampled layer, and lays that
/// over the picture.
///
/// The ground smooths its own lines, so only the rectangle round the bodies pays for multisampling. Without a GPU that
/// is most of a picture's cost.
class BodyPass
{
public:
    BodyPass(Shaders &shaders, Surfaces &surfaces, Materials &materials);

    void draw(const Batches &batches, const Clouds &clouds, const LinePass &lines, const View &view);

private:
    GLenum layerType() const { return m_samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D; }
    void bindLayer(const QSize &size);
    void drawBlended(const Models &models, const View &view) const;
    void drawGhosts(const View &view);
    void drawOutline(const Batches &batches, const View &view) const;

    Surfaces &m_surfaces;
    Materials &m_materials;
    Program m_lit;
    Program m_ghost;
    Program m_flat;
    Program m_resolve;
    int m_samples;
    float m_meshError;
    /// For each of the options' ghosts.
    std::deque<Batches> m_ghosts;
    QSize m_size;
    GlTexture m_color;
    GlRenderbuffer m_depth;
    GlFramebuffer m_layer;
    GlVertexArray m_noVertices;
};

} // namespace marey::render
