#pragma once

#include "model/assets/PosedMesh.h"
#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

#include <deque>
#include <map>

namespace marey::render {

/// A buffer that a shader reads by index.
struct BufferTexture {
    void bind(int unit, GLenum format) const;

    GlBuffer buffer;
    GlTexture texture;
};

/// What never changes of a model's surface, on the GPU.
struct StoredSurface {
    StoredSurface(assets::MeshPtr mesh, const assets::Surface &surface);

    /// Feeds the attributes of model.vert but the rows, with positions and normals from `placed`.
    void bind(const GlBuffer &placed) const;

    /// Keeps `source` alive.
    assets::MeshPtr owner;
    const assets::Surface &source;
    /// It has no normals.
    bool isFlat;
    GlBuffer vertices;
    std::array<GlBuffer, 2> coordinates;
    GlBuffer colors;
    BufferTexture influences;
    /// By primitive.
    std::deque<GlBuffer> corners;
    bool isUsed = true;
};

/// Keeps surfaces on the GPU for as long as every picture uses them, and skins them there by transform feedback: once
/// for a picture, however many passes draw them.
class Surfaces
{
public:
    explicit Surfaces(Shaders &shaders) : m_shaders(shaders) {}

    StoredSurface &stored(const assets::MeshPtr &mesh, const assets::Surface &surface, const View &view);
    /// Fills `placed` with the surface's vertices: morphed, and if it is skinned, in local positions. False if it has
    /// neither to do, so that the stored ones serve.
    bool deform(const StoredSurface &surface, const assets::PosedMesh &posed, const View &view, const GlBuffer &placed);
    /// Forgets those that have not been asked for since the last call.
    void sweep();

private:
    Shaders &m_shaders;
    std::map<const assets::Surface *, StoredSurface> m_stored;
    /// By the influences of a vertex.
    std::map<int, Program> m_programs;
    BufferTexture m_palette;
    GlBuffer m_morphed;
    GlVertexArray m_vertexArray;
    std::vector<assets::Vertex> m_scratch;
};

/// From a mesh's axes to local positions.
Eigen::Matrix<float, 4, 3> localRows(const kinematics::Transform &transform, const View &view);

} // namespace marey::render
