#include "model/eval/IkBindings.h"

#include "model/kinematics/Rotation.h"

#include <algorithm>

namespace marey::eval {

using namespace scene;

namespace {

std::optional<IkBinding> bind(const Scene &scene, const NodeKind &kind, int index)
{
    const Node &node = scene.node(index);
    const auto resolve = [&](const char *key) { return scene.indexOf(NodeId(kind.get<QString>(node, key))); };
    IkBinding binding{index,
                      resolve("effector"),
                      resolve("pole"),
                      {},
                      kind.slot("weight"),
                      kind.slot("softness"),
                      kind.slot("swivel"),
                      kinematics::toVector(kind.get<Vec3>(node, "bend"))};
    if (kind.get<bool>(node, "orient"))
        binding.endRotation = kinematics::fromAngles(kinematics::toVector(kind.get<Vec3>(node, "endRotation")));
    if (binding.effector == Scene::noNode)
        return std::nullopt;
    const auto length = static_cast<std::size_t>(kind.get<double>(node, "chain"));
    for (int at = scene.parentOf(binding.effector); at != Scene::noNode && binding.joints.size() < length;
         at = scene.parentOf(at)) {
        if (isJoint(scene.node(at)))
            binding.joints.push_back(at);
    }
    std::ranges::reverse(binding.joints);
    if (const int middle = resolve("middle");
        std::ranges::count(binding.joints, middle) > 0 && middle != binding.joints.front())
        binding.joints = {binding.joints.front(), middle};
    return binding.joints.empty() ? std::nullopt : std::optional(binding);
}

bool mustComeBefore(const Scene &scene, const IkBinding &first, const IkBinding &second)
{
    const int top = first.joints.front();
    const auto isMoved = [&](int node) { return node > top && node < scene.subtreeEnd(top); };
    return isMoved(second.target) || isMoved(second.pole) || isMoved(second.joints.front());
}

} // namespace

Result<std::vector<IkBinding>> bindIkTargets(const Scene &scene, const Catalog &catalog)
{
    std::vector<IkBinding> all;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (!isIkTarget(scene.node(index)))
            continue;
        if (std::optional<IkBinding> binding = bind(scene, catalog.kindOf(scene.node(index)), index))
            all.push_back(std::move(*binding));
    }

    // How many unplaced targets each one waits for; -1 once it is placed.
    std::vector<int> waits(all.size(), 0);
    for (std::size_t i = 0; i < all.size(); ++i)
        waits[i] = static_cast<int>(
            std::ranges::count_if(all, [&](const auto &b) { return mustComeBefore(scene, b, all[i]); }));
    std::vector<IkBinding> ordered;
    for (auto ready = std::ranges::find(waits, 0); ready != waits.end(); ready = std::ranges::find(waits, 0)) {
        *ready = -1;
        ordered.push_back(all[ready - waits.begin()]);
        for (std::size_t i = 0; i < all.size(); ++i)
            waits[i] -= waits[i] > 0 && mustComeBefore(scene, ordered.back(), all[i]) ? 1 : 0;
    }

    QStringList stuck;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (waits[i] > 0)
            stuck << '"' + scene.node(all[i].target).name + '"';
    }
    if (stuck.isEmpty())
        return ordered;
    return Diagnostic{QString("there is a cycle of references through %1: an IK target and its pole cannot hang from "
                              "joints that it moves")
                          .arg(stuck.join(", "))};
}

} // namespace marey::eval
