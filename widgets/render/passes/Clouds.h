#pragma once

#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

#include <deque>

namespace marey::render {

/// The particles of one picture, on the GPU: each system is one instanced draw of quads that are shaded as spheres.
class Clouds
{
public:
    explicit Clouds(Shaders &shaders);

    void fill(const std::vector<eval::Cloud> &clouds, std::size_t most, const View &view);
    /// A local box round each cloud.
    const std::vector<Eigen::AlignedBox3f> &boxes() const { return m_boxes; }

    /// Each needs the depth test on. The last two draw into a multisampled layer.
    void drawShadows(const Eigen::Matrix4f &toClip, const View &view) const;
    void drawLit(const View &view) const;
    void drawGlowing(const View &view) const;

private:
    struct Uploaded {
        GlVertexArray vertexArray;
        GlBuffer buffer;
        int count = 0;
        bool glows = false;
    };

    void draw(const Program &program, const Eigen::Matrix4f &toClip, bool glowing, const View &view) const;

    Program m_shadow;
    Program m_lit;
    Program m_glow;
    std::deque<Uploaded> m_clouds;
    std::vector<Eigen::AlignedBox3f> m_boxes;
};

} // namespace marey::render
