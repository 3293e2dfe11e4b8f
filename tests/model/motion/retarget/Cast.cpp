#include "tests/model/motion/retarget/Cast.h"

#include "model/edit/clips/Retarget.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Walker.h"
#include "model/eval/looks/BoundMesh.h"

#include <ranges>

namespace marey::test {

using namespace scene;
using Eigen::Vector3f;

NodeId leadOf(const Scene &scene)
{
    return scene.node(charactersOf(scene).front()).id;
}

Scene mannequin(const Proportions &proportions)
{
    return edit::addMannequin({}, proportions)->scene;
}

Scene walkTake(const Shelf &shelf, const std::vector<PathPoint> &points)
{
    const Node road{.id = NodeId("road"), .name = "road", .type = "path", .points = points};
    const Scene empty = *Scene().withTiming({30, points.back().time}).withNodes({road});
    return shelf.through(edit::addWalker(empty, catalog(), road.id)->scene, "walk.bvh");
}

Scene madeTake(const Shelf &shelf, double seconds, const std::function<std::map<QString, double>(double)> &pose)
{
    Scene scene = mannequin().withTiming({30, seconds});
    std::map<QString, Curve> curves;
    for (int frame = 0; frame <= scene.timing().lastFrame(); ++frame) {
        for (const auto &[channel, value] : pose(frame / 30.0))
            curves[channel].keys.push_back({frame / 30.0, value});
    }
    for (const auto &[channel, curve] : curves)
        scene = edit::setCurve(scene, {NodeId(channel.section('.', 0, 0)), channel.section('.', 1)}, curve);
    return shelf.through(scene, "made.bvh");
}

Scene performing(const Scene &character, const Scene &take)
{
    const Result<Scene> result = edit::retargetMotion(character, catalog(), leadOf(character), take);
    if (!result)
        qFatal("%s", qPrintable(result.error().toString()));
    return *result;
}

Parts::Parts(const Scene &scene, int character)
{
    const eval::Binding binding(scene, catalog(), charactersOf(scene).at(character));
    animation::HumanoidMap body = binding.humanoid();
    for (const animation::NamedPart &part : partsOf(body)) {
        if (*part.bone != animation::noBone)
            m_bones[part.name] = *part.bone;
    }
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    for (int number = 0; number <= scene.timing().lastFrame(); ++number) {
        frame.evaluate(compiled, scene.timing().timeOf(number));
        m_poses.push_back(binding.worldPositions(frame));
    }
}

double Parts::errorFrom(const Parts &other, bool ofArms) const
{
    const QStringList joints =
        ofArms ? QStringList{"upper arm", "forearm", "hand"} : QStringList{"thigh", "knee", "ankle"};
    double sum = 0;
    for (int frame = 0; frame < count(); ++frame) {
        for (const QString &side : QStringList{"left ", "right "}) {
            for (int at = 0; at < 2; ++at) {
                const QString from = side + joints[at];
                const QString to = side + joints[at + 1];
                sum += std::acos(std::min(way(from, to, frame).dot(other.way(from, to, frame)), 1.0));
            }
        }
    }
    return kinematics::toDegrees(sum / (4 * count()));
}

double Parts::gapFrom(const Parts &other) const
{
    double most = count() == other.count() ? 0 : HUGE_VAL;
    for (const auto &[part, bone] : m_bones) {
        for (int frame = 0; other.m_bones.contains(part) && frame < std::min(count(), other.count()); ++frame)
            most = std::max(most, (at(part, frame) - other.at(part, frame)).norm());
    }
    return most;
}

std::vector<std::vector<Vector3f>> skinOf(const Scene &scene, const QString &part)
{
    int top = 0;
    while (!scene.node(top).values.contains("part") || scene.node(top).values.at("part") != Value(part))
        ++top;
    const eval::CompiledScene compiled(scene, catalog());
    const std::vector<eval::BoundMesh> meshes = eval::bindMeshes(compiled);
    std::vector<std::vector<Vector3f>> frames(scene.timing().allFrames().count());
    eval::Frame frame;
    std::vector<Vector3f> all;
    for (int number = 0; number < std::ssize(frames); ++number) {
        frame.evaluate(compiled, scene.timing().timeOf(number));
        for (const eval::BoundMesh &bound : meshes) {
            const assets::PosedMesh posed = bound.posed(frame);
            for (const assets::Surface &surface : bound.mesh->surfaces) {
                posed.place(surface, Vector3::Zero(), all);
                for (std::size_t at = 0; at < all.size(); ++at) {
                    const int owner = posed.skins(surface) ? bound.joints[surface.ownerOf(at)] : bound.node;
                    if (owner >= top && owner < scene.subtreeEnd(top))
                        frames[number].push_back(all[at]);
                }
            }
        }
    }
    return frames;
}

Planting::Planting(const Scene &result, const Scene &take)
{
    const Parts source(take);
    // A lone T-pose has been left out.
    const int skipped = source.count() - result.timing().allFrames().count();
    const int margin = static_cast<int>(0.04 * take.timing().fps);
    for (const QString &side : QStringList{"left ", "right "}) {
        const auto rests = [&](int frame) {
            return (source.at(side + "ball", frame + 1) - source.at(side + "ball", frame)).norm() * take.timing().fps <
                   0.15;
        };
        const std::vector<std::vector<Vector3f>> sole = skinOf(result, side + "ankle");
        for (int frame = margin; frame + margin + 1 < std::ssize(sole); ++frame) {
            if (!std::ranges::all_of(std::views::iota(frame + skipped - margin, frame + skipped + margin + 1), rests))
                continue;
            const float lowest =
                std::ranges::min(sole[frame], {}, [](const Vector3f &vertex) { return vertex.y(); }).y();
            double least = HUGE_VAL;
            for (std::size_t at = 0; at < sole[frame].size(); ++at) {
                if (sole[frame][at].y() < lowest + 0.01F)
                    least = std::min(
                        least, animation::onGround((sole[frame + 1][at] - sole[frame][at]).cast<double>()).norm());
            }
            ++steps;
            drift += least;
            height = std::max<double>(height, std::abs(lowest));
        }
    }
}

} // namespace marey::test
