#pragma once

#include "widgets/render/passes/Materials.h"
#include "widgets/render/passes/Surfaces.h"

namespace marey::render {

/// The models' meshes of one picture, posed on the GPU.
class Models
{
public:
    void fill(const std::vector<eval::ModelInstance> &instances, Surfaces &surfaces, const View &view);
    void requestTextures(Textures &textures) const;

    /// These are for a program in use whose vertex shader is body.vert.
    void drawAll(const View &view) const;
    /// Without the primitives that have holes or let light through.
    void drawOpaque(const View &view) const;
    /// The selected meshes, and the parts of others that the selected joints move most.
    void drawSelected(const View &view) const;

    /// In the depth pass, those that drawOpaque leaves out. What is blended goes from the farthest to the nearest.
    void drawMaterials(Materials &materials, Materials::Pass pass, const Eigen::Matrix4f &toClip,
                       const View &view) const;

    bool hasSelection() const
    {
        return std::ranges::any_of(m_items, [](const Item &item) { return item.isSelected || item.partCorners > 0; });
    }

private:
    /// One surface of one instance.
    struct Item {
        const StoredSurface *surface = nullptr;
        GlVertexArray vertexArray;
        GlBuffer placed;
        bool isDeformed = false;
        Eigen::Matrix<float, 4, 3> rows;
        bool isMirrored = false;
        double depth = 0;
        bool isSelected = false;
        /// The triangles of the selected joints, and the mesh and the places in its palette that they were found for.
        GlBuffer part;
        std::size_t partCorners = 0;
        std::pair<assets::MeshPtr, std::vector<bool>> partOf;
    };

    static void select(Item &item, const eval::ModelInstance &instance, const View &view);
    static void bind(const Item &item);
    static void draw(const GlBuffer &corners, std::size_t count, const View &view);
    static void draw(const Item &item, std::size_t primitive, const View &view);

    std::deque<Item> m_items;
};

} // namespace marey::render
