#include "widgets/render/passes/LinePass.h"

#include "widgets/render/Markers.h"

namespace marey::render {

LinePass::LinePass(Shaders &shaders) : m_program(shaders.build({"line.vert"}, {"line.frag"}))
{
    glBindVertexArray(m_vertexArray.name());
    glBindBuffer(GL_ARRAY_BUFFER, m_buffer.name());
    Instance::bind();
}

void LinePass::drawUnderBodies(const std::vector<eval::Line> &lines, const View &view)
{
    using Role = eval::Line::Role;
    m_instances.clear();
    for (const eval::Line &line : lines) {
        if (line.role == Role::Body && view.options.highlights(line.node))
            add(Line{line.from, line.to, view.options.selectionColor, line.width + 2.5F}, view);
    }
    for (const eval::Line &line : lines) {
        if (line.role != Role::Bone && (line.role != Role::Helper || view.options.helpers))
            add(Line{line.from, line.to, line.color, line.width, line.opacity}, view);
    }
    upload(GL_ARRAY_BUFFER, m_buffer, m_instances, GL_STREAM_DRAW);
    drawUploaded(view);
}

void LinePass::drawBeforeBodies(const View &view) const
{
    // Only onto bodies, since elsewhere the picture has the lines already.
    glBlendFunc(GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    drawUploaded(view);
    glDepthMask(GL_TRUE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void LinePass::drawHelpers(const eval::Drawables &drawables, const View &view)
{
    if (!view.options.helpers)
        return;
    m_instances.clear();
    addHorizon(view);
    for (const auto &[from, to, node] : drawables.guides) {
        const bool selected = view.options.highlights(node);
        add(Line{from, to, selected ? view.options.selectionColor : view.options.markerColor, 1,
                 selected ? 0.9F : 0.4F},
            view);
    }
    // Each has a dark edge, so that it shows on a body of any colour.
    for (const bool isEdge : {true, false}) {
        for (const eval::Line &bone : drawables.lines) {
            const eval::Color &color = view.options.highlights(bone.node) ? view.options.selectionColor : bone.color;
            if (bone.role == eval::Line::Role::Bone)
                add(isEdge ? Line{bone.from, bone.to, eval::Color::Zero(), bone.width + 2, 0.5F * bone.opacity}
                           : Line{bone.from, bone.to, color, bone.width, bone.opacity},
                    view);
        }
    }
    for (const eval::Marker &marker : drawables.markers)
        add(marker, view);
    upload(GL_ARRAY_BUFFER, m_buffer, m_instances, GL_STREAM_DRAW);
    drawUploaded(view);
}

void LinePass::drawUploaded(const View &view) const
{
    if (m_instances.empty())
        return;
    const GlEnabled blending(GL_BLEND);
    m_program.use();
    glBindVertexArray(m_vertexArray.name());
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

void LinePass::add(const eval::Marker &marker, const View &view)
{
    const Options &options = view.options;
    const eval::Color &color = options.highlights(marker.node) ? options.selectionColor : options.markerColor;
    const std::vector<eval::Stroke> strokes = strokesOf(marker, view.camera, view.size.height() / options.pixelRatio);
    for (const eval::Stroke &stroke : strokes)
        add(Line{stroke.from, stroke.to, color, marker.strokes.empty() ? 1.5F : 1.2F}, view);
    if (!strokes.empty())
        add(Line{marker.transform.translation(), marker.transform.translation(), color, 5}, view);
}

/// A level orthographic view sees the ground edge on, as this line.
void LinePass::addHorizon(const View &view)
{
    const Camera &camera = view.camera;
    if (!view.options.grid || camera.projection != Projection::Orthographic || std::abs(camera.forward().y()) > 1e-6)
        return;
    const Vector3 middle(view.focus.x(), 0, view.focus.z());
    const Vector3 side = camera.forward().cross(Vector3::UnitY());
    const Vector3 arm = side * camera.span() * (1.0 + view.size.width()) / view.size.height();
    const eval::Color &color = std::abs(side.x()) > 1 - 1e-9   ? view.options.xAxisColor
                               : std::abs(side.z()) > 1 - 1e-9 ? view.options.zAxisColor
                                                               : view.options.markerColor;
    add(Line{middle - arm, middle + arm, color, 1.2F, 0.6F}, view);
}

} // namespace marey::render
