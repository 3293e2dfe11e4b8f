#pragma once

#include "widgets/render/passes/Batches.h"

namespace marey::render {

/// Draws markers and the options' lines over the picture, in one call.
class LinePass
{
public:
    explicit LinePass(Shaders &shaders);

    void draw(const eval::Drawables &drawables, const View &view);

private:
    void add(const Line &line, const View &view);
    void add(const eval::Marker &marker, const View &view);
    void addHorizon(const View &view);

    Program m_program;
    GlVertexArray m_vertexArray;
    GlBuffer m_buffer;
    std::vector<Instance> m_instances;
};

} // namespace marey::render
