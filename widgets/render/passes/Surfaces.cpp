#include "widgets/render/passes/Surfaces.h"

namespace marey::render {

using assets::Vertex;

namespace {

void bindVertices(const GlBuffer &buffer)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    bindAttribute(0, 3, sizeof(Vertex), 0, 0);
    bindAttribute(1, 3, sizeof(Vertex), sizeof(Eigen::Vector3f), 0);
}

/// With none, every vertex has `absent` in each number.
template <typename Vector>
void bindOptional(GLuint location, const std::vector<Vector> &values, const GlBuffer &buffer, float absent)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    if (!values.empty())
        return bindAttribute(location, Vector::SizeAtCompileTime, sizeof(Vector), 0, 0);
    glDisableVertexAttribArray(location);
    glVertexAttrib4f(location, absent, absent, absent, absent);
}

} // namespace

Eigen::Matrix<float, 4, 3> localRows(const kinematics::Transform &transform, const View &view)
{
    return (Eigen::Translation3d(-view.focus) * transform).affine().cast<float>().transpose();
}

void BufferTexture::bind(int unit, GLenum format) const
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture.name());
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name());
    glActiveTexture(GL_TEXTURE0 + layerUnit);
}

StoredSurface::StoredSurface(assets::MeshPtr mesh, const assets::Surface &surface)
    : owner(std::move(mesh)),
      source(surface),
      isFlat(std::ranges::all_of(surface.vertices, [](const Vertex &vertex) { return vertex.normal.isZero(0); }))
{
    upload(GL_ARRAY_BUFFER, vertices, surface.vertices, GL_STATIC_DRAW);
    for (std::size_t set = 0; set < coordinates.size(); ++set)
        upload(GL_ARRAY_BUFFER, coordinates[set], surface.coordinates[set], GL_STATIC_DRAW);
    upload(GL_ARRAY_BUFFER, colors, surface.colors, GL_STATIC_DRAW);
    std::vector<Eigen::Vector2f> pairs;
    pairs.reserve(surface.influences.size());
    for (const auto &[joint, weight] : surface.influences)
        pairs.emplace_back(static_cast<float>(joint), weight);
    upload(GL_TEXTURE_BUFFER, influences.buffer, pairs, GL_STATIC_DRAW);
    for (const assets::Primitive &primitive : surface.primitives)
        upload(GL_ARRAY_BUFFER, corners.emplace_back(), primitive.corners, GL_STATIC_DRAW);
}

void StoredSurface::bind(const GlBuffer &placed) const
{
    bindVertices(placed);
    bindOptional(6, source.coordinates[0], coordinates[0], 0);
    bindOptional(7, source.coordinates[1], coordinates[1], 0);
    bindOptional(8, source.colors, colors, 1);
}

StoredSurface &Surfaces::stored(const assets::MeshPtr &mesh, const assets::Surface &surface, const View &view)
{
    const auto [entry, isNew] = m_stored.try_emplace(&surface, mesh, surface);
    view.statistics.meshUploads += isNew ? 1 : 0;
    entry->second.isUsed = true;
    return entry->second;
}

bool Surfaces::deform(const StoredSurface &surface, const assets::PosedMesh &posed, const View &view,
                      const GlBuffer &placed)
{
    const std::span<const Vertex> vertices = posed.morphed(surface.source, m_scratch);
    const bool isMorphed = vertices.data() != surface.source.vertices.data();
    const bool isSkinned = posed.skins(surface.source);
    if (isMorphed)
        upload(GL_ARRAY_BUFFER, isSkinned ? m_morphed : placed, vertices, GL_STREAM_DRAW);
    if (!isSkinned)
        return isMorphed;

    std::vector<Eigen::Matrix<float, 4, 3>> palette;
    for (const kinematics::Transform &joint : std::span(posed.palette).subspan(1))
        palette.push_back(localRows(joint, view));
    upload(GL_TEXTURE_BUFFER, m_palette.buffer, palette, GL_STREAM_DRAW);
    m_palette.bind(firstFreeUnit, GL_RGBA32F);
    surface.influences.bind(firstFreeUnit + 1, GL_RG32F);

    const int each = surface.source.influencesEach;
    if (!m_programs.contains(each))
        m_programs.emplace(each, m_shaders.build({"skin.vert"}, {"depth.frag"},
                                                 "#define INFLUENCES " + QByteArray::number(each) + '\n',
                                                 {"skinnedPosition", "skinnedNormal"}));
    const Program &program = m_programs.at(each);
    program.use();
    program.set("palette", firstFreeUnit);
    program.set("influences", firstFreeUnit + 1);
    glBindVertexArray(m_vertexArray.name());
    bindVertices(isMorphed ? m_morphed : surface.vertices);
    glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, placed.name());
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), nullptr, GL_STREAM_COPY);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, placed.name());
    const GlEnabled unseen(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices.size()));
    glEndTransformFeedback();
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    ++view.statistics.drawCalls;
    return true;
}

void Surfaces::sweep()
{
    std::erase_if(m_stored, [](const auto &entry) { return !entry.second.isUsed; });
    for (auto &[surface, stored] : m_stored)
        stored.isUsed = false;
}

} // namespace marey::render
