#include "model/base/SampleLimits.h"
#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/fbx/Fbx.h"
#include "model/io/fbx/read/Meshes.h"
#include "model/io/fbx/read/Takes.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/read/Decode.h"

#include <QFileInfo>

#include <set>

namespace marey::io::fbx {

namespace {

/// What is not read of an object, or nothing.
QString lossOf(const Object &object)
{
    const std::string_view kind = object.kind();
    const std::string_view type = object.type();
    if (kind == "Constraint" && type != "Character")
        return "constraints are left out, so bake them into keys before exporting";
    if (kind == "Geometry" && type != "Mesh" && type != "Shape")
        return type == "Line" ? "lines are left out"
                              : "NURBS and patches are left out, so convert them to polygons before exporting";
    if (const std::string_view method = object.record["SkinningType"].text();
        method == "DualQuaternion" ||
        (method == "Blend" &&
         std::ranges::any_of(object.record["BlendWeights"].numbers(), [](double weight) { return weight > 0; })))
        return "dual-quaternion skinning is shown as linear";
    if (type == "VertexCacheDeformer" && object.part("Cache"))
        return "vertex caches are left out";
    if (kind == "Texture" &&
        (!object.properties.vector("Translation").isZero() || !object.properties.vector("Rotation").isZero() ||
         !object.properties.vector("Scaling", 1).isOnes()))
        return "the offsets and tiling of textures are left out";
    // MotionBuilder saves its own views with every file.
    if (kind == "Model" && (type == "Camera" || type == "Light") && !object.name().startsWith(u"Producer "))
        return "cameras and lights are read as empty nodes";
    return {};
}

void warnOfLosses(const Objects &objects, Warnings &warnings)
{
    std::set<QString> said;
    for (const Object &object : objects.all) {
        if (const QString loss = lossOf(object); !loss.isEmpty() && said.insert(loss).second)
            addWarning(warnings, {.cause = loss, .place = object.name()});
    }
}

Eigen::VectorXd partOf(const Placement &placement, int path)
{
    return path == 0   ? Eigen::VectorXd(placement.translation)
           : path == 1 ? Eigen::VectorXd(placement.rotation.coeffs().cwiseMax(-1).cwiseMin(1))
                       : Eigen::VectorXd(placement.scale);
}

/// Makes the glTF document that says what the file does. Its nodes are the models, in their order.
class Converter
{
public:
    Converter(const Objects &objects, const QString &path, Progress &progress, Warnings &warnings)
        : m_objects(objects), m_models(objects)
    {
        if (m_models.all.empty())
            throw Failure({"the file has no nodes"});
        for (const Model &model : m_models.all) {
            m_rest.push_back(model.placed(model.rest));
            QJsonObject node{{"name", model.object->name()}};
            if (const std::string_view type = model.object->type();
                type == "LimbNode" || type == "Limb" || type == "Root")
                node["extras"] = QJsonObject{{gltf::boneMark, true}};
            document.add("nodes", node);
        }
        WorkerPool pool;
        Materials materials(objects, path, warnings);
        m_takes = readTakes(objects, m_models, pool, progress, warnings);
        m_morphed = addMeshes(document, m_models, objects.unit, materials, pool, progress);
        placeNodes(warnings);
        addTakes(QFileInfo(path).completeBaseName());
    }

    gltf::Document document = gltf::Document::blank();

private:
    void placeNodes(Warnings &warnings)
    {
        std::vector<Placements *> poses{&m_rest};
        for (Take &take : m_takes) {
            for (Placements &pose : take.poses)
                poses.push_back(&pose);
        }
        const std::vector<int> parents = toPlainTree(m_models, m_objects, document.count("meshes") > 0, poses);
        std::map<int, QJsonArray> children;
        bool isRehung = false;
        for (int index = 0; index < std::ssize(parents); ++index) {
            const Object &model = *m_models.all[index].object;
            const auto isInRange = [&](const Placements *pose) {
                const auto &[translation, rotation, scale] = (*pose)[index];
                return translation.norm() + rotation.norm() + scale.norm() < 1e15;
            };
            if (!std::ranges::all_of(poses, isInRange))
                model.record.fail("its transform is out of all range");
            if (parents[index] != m_models.all[index].parent && !std::exchange(isRehung, true))
                addWarning(warnings, {.cause = "a node that does not inherit its parent's uneven scale is hung from "
                                               "further up, and moves as it did",
                                      .place = model.name(),
                                      .isNote = true});
            children[parents[index]].append(index);
            for (int path = 0; path < 3; ++path) {
                if (const Eigen::VectorXd own = partOf(m_rest[index], path); own != partOf({}, path))
                    document["nodes"][index][paths[path]] = gltf::jsonArray(own);
            }
        }
        for (const auto &[parent, list] : children) {
            if (parent >= 0)
                document["nodes"][parent]["children"] = list;
        }
        document.rest["scene"] = document.add("scenes", {{"nodes", children[-1]}});
    }

    /// A column for each frame.
    static Eigen::MatrixXf keysOf(const Take &take, int node, int path)
    {
        Eigen::MatrixXf keys(path == 1 ? 4 : 3, take.poses.size());
        for (Eigen::Index frame = 0; frame < keys.cols(); ++frame) {
            const auto &[translation, rotation, scale] = take.poses[frame][node];
            if (path == 1)
                keys.col(frame) = rotation.coeffs().cast<float>();
            else
                keys.col(frame) = (path == 0 ? translation : scale).cast<float>();
            if (path == 1 && frame > 0 && keys.col(frame).dot(keys.col(frame - 1)) < 0)
                keys.col(frame) *= -1;
        }
        return keys;
    }

    static Eigen::MatrixXf weightsOf(const Take &take, const std::vector<Target> &targets)
    {
        Eigen::MatrixXf keys(targets.size(), take.poses.size());
        for (Eigen::Index at = 0; at < keys.rows(); ++at) {
            const auto percents = take.percents.find(targets[at].channel);
            const double rest = targets[at].restPercent();
            for (Eigen::Index frame = 0; frame < keys.cols(); ++frame)
                keys(at, frame) = static_cast<float>(std::clamp(
                    targets[at].weightAt(percents == take.percents.end() ? rest : percents->second[frame]), -1e6, 1e6));
        }
        return keys.reshaped(1, keys.size());
    }

    /// By node and path: whether any take moves it from its rest. Then all of them key it, so that no pose leaks.
    std::vector<std::array<bool, 3>> moved() const
    {
        std::vector<std::array<bool, 3>> isMoved(m_rest.size());
        for (const Take &take : m_takes) {
            for (const Placements &pose : take.poses) {
                for (std::size_t node = 0; node < pose.size(); ++node) {
                    isMoved[node][0] |= !pose[node].translation.isApprox(m_rest[node].translation, 1e-6);
                    isMoved[node][1] |= !pose[node].rotation.isApprox(m_rest[node].rotation, 1e-7);
                    isMoved[node][2] |= !pose[node].scale.isApprox(m_rest[node].scale, 2e-6);
                }
            }
        }
        // A take in which nothing moves still has its length.
        isMoved[0][0] |= std::ranges::count(isMoved, std::array<bool, 3>{}) == std::ssize(isMoved);
        return isMoved;
    }

    void addTakes(const QString &stem)
    {
        const std::vector<std::array<bool, 3>> isMoved = moved();
        for (const Take &take : m_takes) {
            const auto count = std::ssize(take.poses);
            const int times = document.addFloats(
                (Eigen::RowVectorXd::LinSpaced(count, 0, static_cast<double>(count - 1)) / take.fps).cast<float>(),
                gltf::Use::Other, true);
            QJsonArray samplers;
            QJsonArray channels;
            const auto animate = [&](int node, const char *path, const Eigen::MatrixXf &keys, bool steps) {
                channels.append(
                    QJsonObject{{"sampler", samplers.size()}, {"target", QJsonObject{{"node", node}, {"path", path}}}});
                samplers.append(QJsonObject{{"input", times},
                                            {"output", document.addFloats(keys)},
                                            {"interpolation", steps ? "STEP" : "LINEAR"}});
            };
            for (int node = 0; node < std::ssize(isMoved); ++node) {
                for (int path = 0; path < 3; ++path) {
                    if (isMoved[node][path])
                        animate(node, paths[path], keysOf(take, node, path), take.steps[node]);
                }
            }
            for (const auto &[node, targets] : m_morphed) {
                m_weights += std::ssize(targets) * count;
                if (m_weights > maxSamples)
                    throw Failure({tooMany(maxSamples, "samples")});
                animate(node, "weights", weightsOf(take, targets), false);
            }
            // Every take from Mixamo has the one name.
            document.add("animations",
                         {{"name", take.name.endsWith(u"mixamo.com") && !stem.isEmpty() ? stem : take.name},
                          {"samplers", samplers},
                          {"channels", channels}});
        }
    }

    static constexpr std::array paths{"translation", "rotation", "scale"};

    const Objects &m_objects;
    Models m_models;
    std::vector<Take> m_takes;
    Placements m_rest;
    TargetsByModel m_morphed;
    qint64 m_weights = 0;
};

gltf::Document documentOf(const Source &source, Progress &progress, Warnings &warnings)
{
    const bool isBinary = viewOf(source.bytes).starts_with(binaryMagic.substr(0, 18));
    const QByteArray text = isBinary ? QByteArray() : decodeText(source, warnings).utf8;
    const File file = isBinary ? parseBinary(viewOf(source.bytes)) : parseText(viewOf(text));
    const Objects objects(file);
    warnOfLosses(objects, warnings);
    return std::move(Converter(objects, source.path, progress, warnings).document);
}

} // namespace

Result<scene::Scene> read(const Source &source, const scene::Catalog & /*catalog*/, const ReadOptions &options,
                          Progress &progress)
{
    return catching<scene::Scene>([&](Warnings &warnings) {
        return gltf::sceneOf(gltf::decode(documentOf(source, progress, warnings),
                                          QFileInfo(source.path).completeBaseName(), progress, warnings),
                             options, warnings);
    });
}

} // namespace marey::io::fbx
