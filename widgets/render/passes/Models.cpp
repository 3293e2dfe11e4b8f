#include "widgets/render/passes/Models.h"

namespace marey::render {

using assets::Material;

void Models::fill(const std::vector<eval::ModelInstance> &instances, Surfaces &surfaces, const View &view)
{
    std::size_t count = 0;
    for (const eval::ModelInstance &instance : instances) {
        const assets::PosedMesh &posed = instance.posed;
        for (const assets::Surface &surface : posed.mesh->surfaces) {
            if (surface.vertices.empty())
                continue;
            Item &item = count++ < m_items.size() ? m_items[count - 1] : m_items.emplace_back();
            const StoredSurface *stored = &surfaces.stored(posed.mesh, surface, view);
            if (std::exchange(item.surface, stored) != stored)
                item.partOf = {};
            item.isDeformed = surfaces.deform(*item.surface, posed, view, item.placed);
            item.rows =
                posed.skins(surface) ? Eigen::Matrix<float, 4, 3>::Identity() : localRows(posed.palette[0], view);
            item.isMirrored = posed.palette[posed.ownerOf(surface, 0)].linear().determinant() < 0;
            item.depth = view.camera.forward().dot(instance.bounds.center());
            select(item, instance, view);
        }
    }
    while (m_items.size() > count)
        m_items.pop_back();
}

void Models::select(Item &item, const eval::ModelInstance &instance, const View &view)
{
    std::vector<bool> places(instance.posed.palette.size());
    for (std::size_t place = 0; place < places.size(); ++place)
        places[place] = view.options.highlights(instance.nodeAt(place));
    item.isSelected = places[0];
    if (item.partOf.first == instance.posed.mesh && item.partOf.second == places)
        return;
    const assets::Surface &surface = item.surface->source;
    const auto isMoved = [&](std::uint32_t vertex) { return places[instance.posed.ownerOf(surface, vertex)]; };
    std::vector<std::uint32_t> corners;
    const bool hasPart = !item.isSelected && std::ranges::count(places, true) > 0;
    for (const assets::Primitive &primitive : surface.primitives) {
        for (auto first = primitive.corners.begin(); hasPart && first != primitive.corners.end(); first += 3) {
            if (std::count_if(first, first + 3, isMoved) >= 2)
                corners.insert(corners.end(), first, first + 3);
        }
    }
    upload(GL_ARRAY_BUFFER, item.part, corners, GL_DYNAMIC_DRAW);
    item.partCorners = corners.size();
    item.partOf = {instance.posed.mesh, std::move(places)};
}

void Models::requestTextures(Textures &textures) const
{
    for (const Item &item : m_items) {
        for (const assets::Primitive &primitive : item.surface->source.primitives)
            textures.request(*primitive.material);
    }
}

void Models::bind(const Item &item)
{
    glBindVertexArray(item.vertexArray.name());
    item.surface->bind(item.isDeformed ? item.placed : item.surface->vertices);
    for (GLuint row = 0; row < 3; ++row)
        glVertexAttrib4fv(2 + row, item.rows.col(row).data());
    glVertexAttrib4f(9, 0, 0, 0, 0);
}

void Models::draw(const GlBuffer &corners, std::size_t count, const View &view)
{
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners.name());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT, nullptr);
    ++view.statistics.drawCalls;
    view.statistics.triangles += count / 3;
}

void Models::draw(const Item &item, std::size_t primitive, const View &view)
{
    draw(item.surface->corners[primitive], item.surface->source.primitives[primitive].corners.size(), view);
}

void Models::drawAll(const View &view) const
{
    for (const Item &item : m_items) {
        bind(item);
        for (std::size_t at = 0; at < item.surface->corners.size(); ++at)
            draw(item, at, view);
    }
}

void Models::drawOpaque(const View &view) const
{
    for (const Item &item : m_items) {
        bind(item);
        glCullFace(item.isMirrored ? GL_FRONT : GL_BACK);
        for (std::size_t at = 0; at < item.surface->corners.size(); ++at) {
            const Material &material = *item.surface->source.primitives[at].material;
            std::optional<GlEnabled> culling;
            if (!material.isDoubleSided)
                culling.emplace(GL_CULL_FACE);
            if (material.alpha == Material::Alpha::Opaque)
                draw(item, at, view);
        }
    }
    glCullFace(GL_BACK);
}

void Models::drawSelected(const View &view) const
{
    for (const Item &item : m_items) {
        bind(item);
        if (item.partCorners > 0)
            draw(item.part, item.partCorners, view);
        for (std::size_t at = 0; item.isSelected && at < item.surface->corners.size(); ++at)
            draw(item, at, view);
    }
}

void Models::drawMaterials(Materials &materials, Materials::Pass pass, const Eigen::Matrix4f &toClip,
                           const View &view) const
{
    std::vector<const Item *> order;
    order.reserve(m_items.size());
    for (const Item &item : m_items)
        order.push_back(&item);
    std::ranges::stable_sort(
        order, {}, [&](const Item *item) { return pass == Materials::Pass::Blended ? -item->depth : item->depth; });
    for (const Item *item : order) {
        bind(*item);
        glCullFace(item->isMirrored ? GL_FRONT : GL_BACK);
        for (std::size_t at = 0; at < item->surface->corners.size(); ++at) {
            const Material &material = *item->surface->source.primitives[at].material;
            if (pass == Materials::Pass::Blended
                    ? material.alpha != Material::Alpha::Blend
                    : pass == Materials::Pass::Depth && material.alpha == Material::Alpha::Opaque)
                continue;
            std::optional<GlEnabled> culling;
            if (!material.isDoubleSided && pass != Materials::Pass::Depth)
                culling.emplace(GL_CULL_FACE);
            materials.use(material, item->surface->isFlat, pass, toClip);
            draw(*item, at, view);
        }
    }
    glCullFace(GL_BACK);
}

} // namespace marey::render
