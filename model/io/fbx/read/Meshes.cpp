#include "model/io/fbx/read/Meshes.h"

#include "model/base/SampleLimits.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/gltf/write/Meshes.h"

namespace marey::io::fbx {

namespace {

/// A geometry as one or more models show it.
struct Shown {
    const Object *geometry;
    std::vector<assets::MaterialPtr> materials;
    std::vector<int> models;
    assets::Mesh mesh;
    assets::Skin skin;
    std::vector<Target> targets;
};

/// Models share a mesh unless it has a skin, or they differ in their materials or their geometric transforms.
std::vector<Shown> shownBy(const Models &models, Materials &materials)
{
    std::vector<Shown> all;
    std::map<std::tuple<const Object *, std::vector<assets::MaterialPtr>, std::vector<double>, int>, std::size_t>
        places;
    for (int index = 0; index < std::ssize(models.all); ++index) {
        const Model &model = models.all[index];
        const Object *geometry = model.object->part("Geometry", "Mesh");
        if (!geometry)
            continue;
        const std::vector<assets::MaterialPtr> own = materials.of(*model.object);
        const auto numbers = model.geometric.matrix().reshaped();
        const auto [known, isNew] = places.try_emplace(
            {geometry, own, {numbers.begin(), numbers.end()}, geometry->part("Deformer", "Skin") ? index : -1},
            all.size());
        if (isNew)
            all.push_back({geometry, own});
        all[known->second].models.push_back(index);
    }
    return all;
}

} // namespace

TargetsByModel addMeshes(gltf::Document &document, const Models &models, double unit, Materials &materials,
                         WorkerPool &pool, Progress &progress)
{
    std::vector<Shown> all = shownBy(models, materials);
    std::atomic<qint64> vertices = 0;
    pool.runOrThrow(static_cast<int>(all.size()), [&](int at) {
        auto &[geometry, own, users, mesh, skin, targets] = all[at];
        if (!progress.report(0.3))
            throw Failure(cancelled());
        if (vertices > maxVertices)
            return;
        const kinematics::Transform &place = models.all[users[0]].geometric;
        Polygons polygons(geometry->record, place, own);
        vertices += std::max<qint64>(polygons.pointCount, std::ssize(polygons.points));
        if (polygons.surface.primitives.empty())
            return;
        skin = readSkin(*geometry, models, users[0], unit, polygons);
        targets = readTargets(*geometry, place.linear(), polygons);
        mesh.surfaces.emplace_back(std::move(polygons.surface)).finish();
    });
    if (vertices > maxVertices)
        throw Failure({tooMany(maxVertices, "vertices")});

    // About what a skinned vertex takes, with its triangles.
    document.binary.reserve(80 * vertices);
    TargetsByModel morphed;
    for (auto &[geometry, own, users, mesh, skin, targets] : all) {
        if (mesh.surfaces.empty())
            continue;
        QJsonArray weights;
        for (const Target &target : targets) {
            mesh.morphNames << target.name;
            weights.append(target.weightAt(target.restPercent()));
        }
        const int added = gltf::addMesh(document, std::exchange(mesh, {}), models.all[users[0]].object->name());
        if (!weights.isEmpty())
            document["meshes"][added]["weights"] = weights;
        if (!skin.joints.empty())
            document["nodes"][users[0]]["skin"] = gltf::addSkin(document, skin);
        for (const int model : users) {
            document["nodes"][model]["mesh"] = added;
            if (!targets.empty())
                morphed[model] = targets;
        }
    }
    return morphed;
}

} // namespace marey::io::fbx
