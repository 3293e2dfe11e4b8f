#include "model/eval/characters/Retargets.h"
#include "model/humanoid/Guess.h"
#include "model/io/Failure.h"
#include "model/io/gltf/Container.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/read/Vrm.h"

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;
using animation::ModelPose;
using animation::noBone;
using animation::retarget::Figure;
using animation::retarget::Performance;

namespace {

/// A node of the file, which turns as a bone of the figure does.
struct HumanBone {
    QString name;
    int bone = 0;
    /// Among these.
    int parent = noBone;
};

/// Parents first. VRM has three joints in the back and one in the neck, and must have a spine and a head.
std::vector<HumanBone> humanBonesOf(const Figure &figure)
{
    animation::HumanoidMap body = figure.body();
    const std::vector<int> trunk = trunkOf(body);
    body.spine = trunk[std::min<std::size_t>(1, trunk.size() - 1)];
    body.back[0] = trunk[trunk.size() / 2];
    body.chest = trunk.size() > 2 ? trunk.back() : noBone;
    body.head = body.head == noBone ? trunk.back() : body.head;
    const QHash<QString, QString> names = partsOfVrm(trunk.size() > 3, true);
    std::vector<HumanBone> bones;
    for (const animation::NamedPart &part : partsOf(body)) {
        const QString name = part.name == u"chest" && trunk.size() <= 3 ? "chest" : names.key(part.name);
        if (*part.bone != noBone && !name.isEmpty())
            bones.push_back({name, *part.bone});
    }
    std::ranges::stable_sort(bones, {}, &HumanBone::bone);
    for (int at = 0; at < std::ssize(bones); ++at) {
        // Two may stand for one bone: then the spine carries no legs, and the head no arms.
        const auto carries = [&](const HumanBone &other) {
            return isWithin(figure.skeleton(), bones[at].bone, other.bone) && other.name != u"head" &&
                   (other.name != u"spine" || !bones[at].name.endsWith(u"UpperLeg"));
        };
        for (int above = 0; above < at; ++above)
            bones[at].parent = carries(bones[above]) ? above : bones[at].parent;
    }
    return bones;
}

/// The T-pose that the file's rotations count from, as the figure is posed in it. An avatar's is that of its nodes, and
/// not its bind pose, and a player gives it just the poses that it had here.
ModelPose tPoseOf(const Figure &figure, const Quaternion &turn, const std::optional<ModelPose> &avatar)
{
    if (avatar) {
        ModelPose own;
        figure.read(*avatar, turn, own);
        return own;
    }
    ModelPose straight(figure.skeleton(), figure.skeleton().rest);
    const double floor = floorHeight(figure.skeleton(), figure.body(), std::array{straight.positions});
    for (Vector3 &position : straight.positions)
        position.y() -= floor;
    return straight;
}

Document animationFile(const Performance &performance, const QString &name, const std::optional<ModelPose> &avatar)
{
    const animation::Motion &motion = performance.motion;
    const Figure figure(performance.skeleton, animation::retarget::somePoses(motion));
    const Quaternion turn = animation::yaw(performance.isModel ? -figure.facing() : 0);
    const ModelPose rest = tPoseOf(figure, turn, avatar);
    const std::vector<HumanBone> bones = humanBonesOf(figure);
    const double floor = performance.isModel ? 0 : animation::retarget::floorOf(performance, figure);

    Eigen::MatrixXf times(1, motion.frameCount);
    Eigen::MatrixXf places(3, motion.frameCount);
    std::vector<Eigen::MatrixXf> rotations(bones.size(), Eigen::MatrixXf(4, motion.frameCount));
    ModelPose seen;
    forEachPose(performance.skeleton, motion, [&](int frame, const ModelPose &model) {
        figure.read(model, turn, seen);
        times(frame) = static_cast<float>(frame / motion.fps);
        places.col(frame) = (seen.positions[0] - floor * Vector3::UnitY()).cast<float>();
        const auto turnOf = [&](int at) {
            return at == noBone ? Quaternion::Identity()
                                : seen.rotations[bones[at].bone] * rest.rotations[bones[at].bone].conjugate();
        };
        for (int at = 0; at < std::ssize(bones); ++at) {
            const Eigen::Vector4f local =
                (turnOf(bones[at].parent).conjugate() * turnOf(at)).normalized().coeffs().cast<float>();
            rotations[at].col(frame) =
                frame > 0 && local.dot(rotations[at].col(frame - 1)) < 0 ? Eigen::Vector4f(-local) : local;
        }
    });

    Document document = Document::blank();
    const int input = document.addFloats(times, Use::Other, true);
    QJsonArray samplers;
    QJsonArray channels;
    const auto animate = [&](int node, const char *path, const Eigen::MatrixXf &keys) {
        channels.append(
            QJsonObject{{"sampler", samplers.size()}, {"target", QJsonObject{{"node", node}, {"path", path}}}});
        samplers.append(QJsonObject{{"input", input}, {"output", document.addFloats(keys)}});
    };
    animate(0, "translation", places);
    QJsonObject map;
    for (int at = 0; at < std::ssize(bones); ++at) {
        const auto &[own, bone, parent] = bones[at];
        const Vector3 offset =
            rest.positions[bone] - (parent == noBone ? Vector3::Zero() : rest.positions[bones[parent].bone]);
        map[own] = QJsonObject{{"node", document.add("nodes", {{"name", own}, {"translation", jsonArray(offset)}})}};
        if (parent != noBone)
            document["nodes"][parent]["children"] = document["nodes"][parent].value("children").toArray() << at;
        animate(at, "rotation", rotations[at]);
    }
    document.add("animations", {{"name", name}, {"samplers", samplers}, {"channels", channels}});
    document.rest["scene"] = document.add("scenes", {{"nodes", QJsonArray{0}}});
    document.useExtension(vrmAnimationExtension);
    setWithin(document.rest, "extensions", vrmAnimationExtension,
              QJsonObject{{"specVersion", "1.0"}, {"humanoid", QJsonObject{{"humanBones", map}}}});
    return document;
}

} // namespace

Result<> writeVrma(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    std::vector<int> characters = charactersOf(scene);
    if (characters.empty())
        return Diagnostic{"a VRM animation needs a humanoid, and the scene has no character"};
    // A hidden one is another's source.
    std::ranges::stable_partition(
        characters, [&](int index) { return catalog.kind("character").get<bool>(scene.node(index), "visible"); });
    const Node &node = scene.node(characters[0]);
    const Document came{{.rest = node.origin ? node.origin.model->package.rest : QJsonObject()}};
    // One that came as such keeps its expressions and its gaze.
    if (characters.size() == 1 && came.extensionsUsed().contains(vrmAnimationExtension) &&
        libraryOf(scene, characters[0]).size() == 1)
        return write(scene, catalog, device, progress);
    const Result<Performance> performance =
        eval::performanceOf(scene, catalog, characters[0], scene.timing().markedFrames(), progress);
    if (!performance)
        return performance.error();
    const std::vector<PlayedClip> played = clipsPlayedBy(scene, characters[0]);
    const eval::Binding binding(scene, catalog, characters[0]);
    const std::optional<ModelPose> avatar =
        isVrm(came) ? std::optional(ModelPose(binding.skeleton(), binding.skeleton().rest)) : std::nullopt;
    Result<> written = catching<std::monostate>([&](Warnings &) {
        if (const Result<> stored = writeGlb(
                animationFile(*performance, played.empty() ? node.name : played[0].clip->name, avatar), device);
            !stored)
            throw Failure(stored.error());
        return std::monostate();
    });
    if (characters.size() > 1)
        written.warn({QString("a VRM animation holds one character, so only \"%1\" is written").arg(node.name)});
    return written;
}

} // namespace marey::io::gltf
