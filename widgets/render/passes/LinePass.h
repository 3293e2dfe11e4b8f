#pragma once

#include "widgets/render/passes/Batches.h"

namespace marey::render {

/// Draws the scene's lines, which bodies may hide, and then guides and markers over the whole picture. The
/// three steps come in this order, and each takes one call at most.
class LinePass
{
public:
    explicit LinePass(Shaders &shaders);

    /// The scene's lines, on the picture before any body is.
    void drawUnderBodies(const std::vector<eval::Line> &lines, const View &view);
    /// The same lines again, in the bodies' layer, where they pass before a body. So that costly layer need not be as
    /// large as they are.
    void drawBeforeBodies(const View &view) const;
    void drawHelpers(const eval::Drawables &drawables, const View &view);

private:
    struct Line {
        kinematics::Vector3 from;
        kinematics::Vector3 to;
        eval::Color color;
        /// Pixels, before the pixel ratio.
        float width = 1.5F;
        float opacity = 1;
    };

    void add(const Line &line, const View &view);
    void add(const eval::Marker &marker, const View &view);
    void addHorizon(const View &view);
    void drawUploaded(const View &view) const;

    Program m_program;
    GlVertexArray m_vertexArray;
    GlBuffer m_buffer;
    std::vector<Instance> m_instances;
};

} // namespace marey::render
