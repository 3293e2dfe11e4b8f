#pragma once

#include "widgets/render/passes/Detail.h"
#include "widgets/render/passes/Models.h"
#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

#include <map>

namespace marey::render {

/// What a vertex shader is given for each copy of a shape. Each shader says what its rows mean.
struct Instance {
    std::array<Eigen::Vector4f, 3> rows;
    Eigen::Vector4f color;
    /// Roughness, metalness and emission, and then which of body.vert's roles it has.
    Eigen::Vector4f finish{eval::Finish().roughness, 0, 0, 0};

    /// Feeds attributes 2 to 5, and 9, from the bound array buffer.
    static void bind();
};

/// The bodies of one picture, on the GPU: one draw call for all capsules, and one for all copies of each mesh.
class Batches
{
public:
    enum class Which { All, Opaque, Selected };

    /// A mesh stays on the GPU for as long as every picture uses it. `meshError` is as in Quality.
    void fill(const eval::Drawables &drawables, float meshError, Surfaces &surfaces, const View &view);
    /// `program` is in use, and its vertex shader is body.vert.
    void draw(const Program &program, const View &view, Which which = Which::All) const;
    /// The same without the models, which have materials of their own.
    void drawPlain(const Program &program, const View &view, Which which = Which::All) const;
    const Models &models() const { return m_models; }

    /// A local box round each body.
    const std::vector<Eigen::AlignedBox3f> &boxes() const { return m_boxes; }
    /// The same without those that are floors.
    const std::vector<Eigen::AlignedBox3f> &standingBoxes() const { return m_standingBoxes; }
    std::size_t selectedCount() const { return m_selectedCount; }

private:
    struct Batch {
        GlVertexArray vertexArray;
        GlBuffer vertices;
        GlBuffer indices;
        GlBuffer instanceBuffer;
        GLsizei indexCount = 0;
        bool isCapsule = false;
        /// The selected ones come first.
        std::vector<Instance> instances;
        std::size_t selectedCount = 0;
    };

    Batch &batchFor(const geometry::MeshPtr &mesh, const View &view);
    void add(Batch &batch, const Instance &instance, const Eigen::AlignedBox3f &box, bool isSelected);
    void addCapsules(const std::vector<eval::Capsule> &capsules, const View &view);
    void addMeshes(const std::vector<eval::MeshInstance> &meshes, float meshError, const View &view);

    std::map<geometry::MeshPtr, Batch> m_batches;
    Models m_models;
    Details m_details;
    /// By resolution.
    std::map<int, geometry::MeshPtr> m_capsuleMeshes;
    std::vector<Eigen::AlignedBox3f> m_boxes;
    std::vector<Eigen::AlignedBox3f> m_standingBoxes;
    std::size_t m_selectedCount = 0;
};

} // namespace marey::render
