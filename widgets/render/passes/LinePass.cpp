#include "widgets/render/passes/LinePass.h"

namespace marey::render {

LinePass::LinePass(Shaders &shaders) : m_program(shaders.build("line.vert", {"line.frag"}))
{
    glBindVertexArray(m_vertexArray.name());
    glBindBuffer(GL_ARRAY_BUFFER, m_buffer.name());
    Instance::bind();
}

void LinePass::draw(const std::vector<eval::Marker> &markers, const View &view)
{
    if (!view.options.helpers)
        return;
    m_instances.clear();
    for (const eval::Marker &marker : markers)
        add(marker, view);
    for (const Line &line : view.options.lines)
        add(line, view);
    if (m_instances.empty())
        return;

    const GlEnabled blending(GL_BLEND);
    m_program.use();
    glBindVertexArray(m_vertexArray.name());
    upload(GL_ARRAY_BUFFER, m_buffer, m_instances, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(m_instances.size()));
    ++view.statistics.drawCalls;
}

void LinePass::add(const Line &line, const View &view)
{
    Instance instance{{view.local(line.from).homogeneous(), view.local(line.to).homogeneous(), Eigen::Vector4f::Zero()},
                      line.color.homogeneous()};
    instance.rows[0].w() = line.width;
    instance.color.w() = line.opacity;
    m_instances.push_back(instance);
}

/// A cross along the node's axes with a dot at its centre, the same size at any distance.
void LinePass::add(const eval::Marker &marker, const View &view)
{
    const Options &options = view.options;
    const Vector3 centre = marker.transform.translation();
    const double reach = markerRadius * options.pixelRatio * view.camera.spanAt(centre) / view.size.height();
    const eval::Color &color = options.highlights(marker.node) ? options.selectionColor : options.markerColor;
    for (int axis = 0; axis < 3; ++axis) {
        const Vector3 arm = reach * kinematics::directionOr(marker.transform.linear().col(axis), Vector3::Unit(axis));
        add(Line{centre - arm, centre + arm, color}, view);
    }
    add(Line{centre, centre, color, 5}, view);
}

} // namespace marey::render
