#pragma once

#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/Surfaces.h"
#include "widgets/render/passes/View.h"

#include <deque>

namespace marey::render {

/// The particles of one picture, on the GPU: each system is drawn as quads that are shaded as spheres. They are not
/// instances, since a software driver starts its whole pipeline anew for each of those.
class Clouds
{
public:
    explicit Clouds(Shaders &shaders);

    void fill(const std::vector<eval::Cloud> &clouds, const Quality &quality, const View &view);
    /// A local box round each cloud.
    const std::vector<Eigen::AlignedBox3f> &boxes() const { return m_boxes; }

    /// Each needs the depth test on. The last two draw into a multisampled layer.
    void drawShadows(const Eigen::Matrix4f &toClip, const Eigen::Vector4f &lamp, const View &view) const;
    void drawLit(const View &view) const;
    void drawGlowing(const View &view) const;

private:
    struct Uploaded {
        BufferTexture spheres;
        int count = 0;
        bool glows = false;
    };

    void makeRoomFor(std::size_t quads);
    void draw(const Program &program, const Eigen::Matrix4f &toClip, bool glowing, const View &view) const;

    Program m_shadow;
    Program m_lit;
    Program m_glow;
    GlVertexArray m_vertexArray;
    GlBuffer m_corners;
    /// Those that it has the corners of.
    std::size_t m_quads = 0;
    /// The spheres of one draw, which are few enough for a picture to be abandoned soon.
    int m_atOnce = 1;
    std::deque<Uploaded> m_clouds;
    std::vector<Eigen::AlignedBox3f> m_boxes;
};

} // namespace marey::render
