#include "model/contacts/Stances.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Guess.h"
#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/baking/Bake.h"
#include "model/io/numpy/Archive.h"
#include "model/io/numpy/Numpy.h"
#include "model/scene/Contacts.h"

namespace marey::io::numpy {

namespace {

template <typename T>
std::span<const std::byte> bytesOf(const std::vector<T> &items)
{
    return std::as_bytes(std::span(items));
}

/// Those that the user has set on the character of this body.
scene::Contacts contactsSetOn(const scene::Scene &scene, const baking::Baked &baked, const animation::HumanoidMap &body)
{
    const int character =
        body.hasLegs() ? characterOf(scene, scene.indexOf(baked.nodes[body.legs[0].upper]->id)) : scene::Scene::noNode;
    return character == scene::Scene::noNode ? scene::Contacts() : contactsOf(scene, character);
}

/// With the body parts of its first body.
animation::Skeleton bodyIn(const baking::Baked &baked)
{
    animation::Skeleton skeleton = baked.skeleton;
    for (const animation::NamedPart &part : partsOf(skeleton.humanoid)) {
        for (const int joint : baked.joints()) {
            if (baked.valueOr(joint, "part", QString()) == part.name && *part.bone == animation::noBone)
                *part.bone = joint;
        }
    }
    return skeleton;
}

/// For each frame, whether the left foot and the right one are down: as the user has set them, or else as detected.
std::vector<std::uint8_t> contactsIn(const scene::Scene &scene, const baking::Baked &baked,
                                     const std::vector<animation::Positions> &somePoses)
{
    const animation::Skeleton skeleton = bodyIn(baked);
    std::vector<std::uint8_t> isDown(2L * baked.motion.frameCount);
    if (!skeleton.humanoid.hasLegs())
        return isDown;
    const scene::Contacts given = contactsSetOn(scene, baked, skeleton.humanoid);
    std::vector<animation::Stance> stances;
    if (given) {
        const auto frameAt = [&](double time) {
            return scene.timing().frameAt(time) - scene.timing().markedFrames().first;
        };
        for (const auto &[side, from, to] : *given)
            stances.push_back({side, {frameAt(from), frameAt(to)}});
    } else {
        stances = detectStances(
            animation::BodyTracks(skeleton, baked.motion, floorHeight(skeleton, skeleton.humanoid, somePoses)));
    }
    for (const auto &[side, frames] : stances) {
        for (int frame = std::max(frames.first, 0); frame <= std::min(frames.last, baked.motion.frameCount - 1);
             ++frame)
            isDown[2L * frame + side] = 1;
    }
    return isDown;
}

std::map<QString, QByteArray> arraysOf(const scene::Scene &scene, const baking::Baked &baked)
{
    const std::vector<int> joints = baked.joints();
    const animation::Motion &motion = baked.motion;
    QStringList names;
    std::vector<std::int32_t> parents;
    std::vector<float> offsets;
    const auto append = [](std::vector<float> &numbers, const auto &vector) {
        for (const double number : vector)
            numbers.push_back(static_cast<float>(std::clamp(number, -1e30, 1e30)));
    };
    for (const int joint : joints) {
        const int parent = baked.skeleton[joint].parent;
        names << baked.skeleton[joint].name;
        parents.push_back(parent == animation::noBone ? -1 : parent / 2);
        append(offsets,
               parent == animation::noBone ? kinematics::Vector3::Zero().eval() : motion.translations[joint][0]);
    }
    std::vector<float> positions;
    std::vector<float> rotations;
    std::vector<animation::Positions> somePoses;
    std::vector<Eigen::Vector4d> before(baked.skeleton.size(), Eigen::Vector4d::UnitW());
    animation::Pose pose;
    animation::ModelPose model;
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        motion.read(frame, pose);
        model.set(baked.skeleton, pose);
        if (frame % (1 + motion.frameCount / 200) == 0)
            somePoses.push_back(model.positions);
        for (const int joint : joints) {
            before[joint] =
                std::copysign(1.0, before[joint].dot(pose.rotations[joint].coeffs())) * pose.rotations[joint].coeffs();
            append(rotations, before[joint]);
            append(positions, model.positions[joint]);
        }
    }
    const qsizetype count = names.size();
    const bool areSet = static_cast<bool>(contactsSetOn(scene, baked, bodyIn(baked).humanoid));
    return {{"positions", npyOf("<f4", {motion.frameCount, count, 3}, bytesOf(positions))},
            {"rotations", npyOf("<f4", {motion.frameCount, count, 4}, bytesOf(rotations))},
            {"offsets", npyOf("<f4", {count, 3}, bytesOf(offsets))},
            {"parents", npyOf("<i4", {count}, bytesOf(parents))},
            {"names", npyOf(names)},
            {"fps", npyOf("<f8", {}, bytesOf(std::vector{motion.fps}))},
            {"contacts_set", npyOf("|b1", {}, bytesOf(std::vector<std::uint8_t>{areSet}))},
            {"contacts", npyOf("|b1", {motion.frameCount, 2}, bytesOf(contactsIn(scene, baked, somePoses)))}};
}

} // namespace

Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        std::vector<int> joints = baking::jointsOf(scene);
        if (joints.empty())
            throw Failure({"an .npz holds the motion of joints, and the scene has none"});
        baking::Baked baked =
            baking::bake(scene, catalog, std::move(joints), UpAxis::Y, baking::Roots::Any, warnings, progress);
        baking::squareAxes(baked, scene, catalog);
        if (const Result<> written = writeAll(viewOf(archiveOf(arraysOf(scene, baked))), device); !written)
            throw Failure(written.error());
        return std::monostate();
    });
}

} // namespace marey::io::numpy
