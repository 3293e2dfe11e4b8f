#include "widgets/render/passes/Batches.h"

#include "model/geometry/Shapes.h"

namespace marey::render {

using Eigen::Vector3f;

namespace {

/// Enough steps round for the thickest capsule to look round, and fewer in a crowd.
int capsuleResolution(const std::vector<eval::Capsule> &capsules, const View &view)
{
    double thickest = 0;
    for (const eval::Capsule &capsule : capsules)
        thickest = std::max(thickest, capsule.radius / view.camera.spanAt(capsule.from));
    const double pixels = thickest * view.size.height();
    const int wanted = pixels < 4 ? 8 : pixels < 16 ? 16 : pixels < 48 ? 24 : 48;
    const int affordable = capsules.size() > 5000 ? 6 : capsules.size() > 500 ? 12 : 48;
    return std::min(wanted, affordable);
}

/// The metres that a pixel covers where a local box is nearest to the camera.
float pixelAt(const Eigen::AlignedBox3f &box, const View &view)
{
    const Camera &camera = view.camera;
    const double nearness = camera.projection == Projection::Orthographic
                                ? 1
                                : box.exteriorDistance(view.local(camera.position)) / camera.focusDistance;
    return static_cast<float>(nearness * camera.span() / view.size.height());
}

/// No less than the most that it lengthens any vector by, and exactly that if it does not shear.
float greatestStretch(const Eigen::Matrix3f &linear)
{
    return std::sqrt((linear.transpose() * linear).cwiseAbs().colwise().sum().maxCoeff());
}

/// The indices of a mesh that takes a noticeable time.
constexpr std::size_t heavyMesh = 200'000;

/// As in body.vert.
constexpr float floorRole = 1;
constexpr float bulbRole = 2;

/// What is buried darkens nothing above it.
float buriedRole(const Eigen::AlignedBox3f &box, const View &view)
{
    return box.max().y() < view.groundLevel() ? floorRole : 0;
}

float roleOf(const eval::MeshInstance &mesh, const Eigen::AlignedBox3f &box, const View &view)
{
    const auto isInside = [&](const Lamp &lamp) { return lamp.place.w() > 0 && box.contains(lamp.place.head<3>()); };
    if (mesh.finish.emission > 0 && std::ranges::any_of(view.lighting.lamps, isInside))
        return bulbRole;
    const float width = std::min(box.sizes().x(), box.sizes().z());
    return mesh.isGround ||
                   (width >= 1 && box.sizes().y() < 0.15F * width && box.min().y() < view.groundLevel() + 0.02F * width)
               ? floorRole
               : buriedRole(box, view);
}

/// As one strip, joined by triangles with no area: a software driver starts its whole pipeline anew at each restart.
std::vector<std::uint32_t> joined(const std::vector<std::uint32_t> &strips)
{
    std::vector<std::uint32_t> one;
    one.reserve(strips.size() * 9 / 8);
    bool isNew = false;
    for (const std::uint32_t index : strips) {
        if (index == geometry::Mesh::restart) {
            isNew = !one.empty();
            continue;
        }
        // A strip keeps its winding only if it starts at an even place.
        if (std::exchange(isNew, false)) {
            one.insert(one.end(), one.size() % 2 == 0 ? 1 : 2, std::uint32_t{one.back()});
            one.push_back(index);
        }
        one.push_back(index);
    }
    return one;
}

} // namespace

void Instance::bind()
{
    for (GLuint column = 0; column < 4; ++column)
        bindAttribute(2 + column, 4, sizeof(Instance), column * sizeof(Eigen::Vector4f), 1);
    bindAttribute(9, 4, sizeof(Instance), 4 * sizeof(Eigen::Vector4f), 1);
}

void Batches::fill(const eval::Drawables &drawables, float meshError, Surfaces &surfaces, const View &view)
{
    m_boxes.clear();
    m_standingBoxes.clear();
    m_selectedCount = 0;
    for (auto &[mesh, batch] : m_batches) {
        batch.instances.clear();
        batch.selectedCount = 0;
    }
    if (!drawables.capsules.empty())
        addCapsules(drawables.capsules, view);
    addMeshes(drawables.meshes, meshError, view);
    m_models.fill(drawables.models, surfaces, view);
    for (const eval::ModelInstance &instance : drawables.models) {
        if (const Eigen::AlignedBox3f box(view.local(instance.bounds.min()), view.local(instance.bounds.max()));
            box.sizes().allFinite())
            m_standingBoxes.push_back(m_boxes.emplace_back(box));
    }
    m_selectedCount += m_models.hasSelection() ? 1 : 0;
    m_details.sweep();
    std::erase_if(m_batches, [](const auto &entry) { return entry.second.instances.empty(); });
    for (const auto &[mesh, batch] : m_batches)
        upload(GL_ARRAY_BUFFER, batch.instanceBuffer, batch.instances, GL_STREAM_DRAW);
}

void Batches::addCapsules(const std::vector<eval::Capsule> &capsules, const View &view)
{
    const int resolution = capsuleResolution(capsules, view);
    geometry::MeshPtr &mesh = m_capsuleMeshes[resolution];
    if (!mesh)
        mesh = std::make_shared<const geometry::Mesh>(geometry::capsule(resolution));
    Batch &batch = batchFor(mesh, view);
    batch.isCapsule = true;
    for (const eval::Capsule &capsule : capsules) {
        const Vector3f from = view.local(capsule.from);
        const Vector3f to = view.local(capsule.to);
        const bool isSelected = view.options.highlights(capsule.node);
        // Neighbours share the sphere at their joint, where two colours would flicker unless one is outside the other.
        const float radius = static_cast<float>(capsule.radius) * (isSelected ? 1.04F : 1);
        // A bone is too thin for an outline alone to stand out. A mesh keeps its colour, which the user may be
        // choosing.
        const eval::Color color =
            isSelected ? eval::Color(0.2F * capsule.color + 0.8F * view.options.selectionColor) : capsule.color;
        Instance instance{{from.homogeneous(), to.homogeneous(), Eigen::Vector4f::Zero()}, linearColor(color)};
        instance.rows[0].w() = radius;
        const Vector3f reach = Vector3f::Constant(radius);
        const Eigen::AlignedBox3f box(Vector3f(from.cwiseMin(to) - reach), Vector3f(from.cwiseMax(to) + reach));
        instance.finish.w() = buriedRole(box, view);
        add(batch, instance, box, isSelected);
    }
}

void Batches::addMeshes(const std::vector<eval::MeshInstance> &meshes, float meshError, const View &view)
{
    for (const eval::MeshInstance &copy : meshes) {
        if (copy.mesh->strips.empty() || (copy.mesh->strips.size() > heavyMesh && view.isAbandoned()))
            continue;
        Eigen::AffineCompact3f transform = copy.transform.cast<float>();
        transform.translation() = view.local(copy.transform.translation());
        const auto &matrix = transform.matrix();
        const Eigen::AlignedBox3f box = copy.mesh->bounds.transformed(transform);
        const geometry::MeshPtr &mesh =
            meshError > 0
                ? m_details.within(copy.mesh, meshError * pixelAt(box, view) / greatestStretch(transform.linear()))
                : copy.mesh;
        add(batchFor(mesh, view),
            {{matrix.row(0), matrix.row(1), matrix.row(2)},
             linearColor(copy.color),
             {copy.finish.roughness, copy.finish.metalness, copy.finish.emission, roleOf(copy, box, view)}},
            box, view.options.highlights(copy.node));
    }
}

void Batches::add(Batch &batch, const Instance &instance, const Eigen::AlignedBox3f &box, bool isSelected)
{
    if (!box.sizes().allFinite())
        return;
    m_boxes.push_back(box);
    if (instance.finish.w() != floorRole)
        m_standingBoxes.push_back(box);
    batch.instances.push_back(instance);
    if (isSelected)
        std::swap(batch.instances[batch.selectedCount++], batch.instances.back());
    m_selectedCount += isSelected ? 1 : 0;
}

Batches::Batch &Batches::batchFor(const geometry::MeshPtr &mesh, const View &view)
{
    const auto [entry, isNew] = m_batches.try_emplace(mesh);
    Batch &batch = entry->second;
    if (isNew) {
        glBindVertexArray(batch.vertexArray.name());
        const std::vector<std::uint32_t> strip = joined(mesh->strips);
        batch.indexCount = static_cast<GLsizei>(strip.size());
        upload(GL_ELEMENT_ARRAY_BUFFER, batch.indices, strip, GL_STATIC_DRAW);
        upload(GL_ARRAY_BUFFER, batch.vertices, mesh->vertices, GL_STATIC_DRAW);
        bindAttribute(0, 3, sizeof(geometry::Vertex), 0, 0);
        bindAttribute(1, 3, sizeof(geometry::Vertex), sizeof(Vector3f), 0);
        glBindBuffer(GL_ARRAY_BUFFER, batch.instanceBuffer.name());
        Instance::bind();
        ++view.statistics.meshUploads;
    }
    return batch;
}

void Batches::draw(const Program &program, const View &view, Which which) const
{
    drawPlain(program, view, which);
    program.set("isCapsule", 0);
    if (which == Which::All)
        m_models.drawAll(view);
    else if (which == Which::Opaque)
        m_models.drawOpaque(view);
    else
        m_models.drawSelected(view);
}

void Batches::drawPlain(const Program &program, const View &view, Which which) const
{
    for (const auto &[mesh, batch] : m_batches) {
        const std::size_t count = which == Which::Selected ? batch.selectedCount : batch.instances.size();
        if (count == 0 || (std::cmp_greater(batch.indexCount, heavyMesh) && view.isAbandoned()))
            continue;
        // A mesh may be open or mirrored, so both its sides are drawn.
        std::optional<GlEnabled> culling;
        if (batch.isCapsule)
            culling.emplace(GL_CULL_FACE);
        program.set("isCapsule", static_cast<int>(batch.isCapsule));
        glBindVertexArray(batch.vertexArray.name());
        glDrawElementsInstanced(GL_TRIANGLE_STRIP, batch.indexCount, GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(count));
        ++view.statistics.drawCalls;
        view.statistics.triangles += count * (batch.indexCount - 2);
    }
}

} // namespace marey::render
