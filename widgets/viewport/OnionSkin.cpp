#include "widgets/viewport/OnionSkin.h"

namespace marey::viewport {

namespace {

constexpr int ghostsEachWay = 3;
/// Seconds; rounded to whole frames.
constexpr double spacing = 0.1;

} // namespace

OnionSkin::OnionSkin(const document::Workspace &workspace) : m_workspace(workspace), m_collector(workspace.context()) {}

const std::vector<render::Ghost> &OnionSkin::ghosts()
{
    if (m_ghosts)
        return *m_ghosts;
    std::vector<render::Ghost> &ghosts = m_ghosts.emplace();
    if (m_workspace.selection().nodes.empty())
        return ghosts;

    const scene::Scene &scene = m_workspace.scene();
    std::vector<bool> isWanted(scene.nodeCount());
    const auto want = [&](int top) {
        std::fill(isWanted.begin() + top, isWanted.begin() + scene.subtreeEnd(top), true);
    };
    for (const NodeId &id : m_workspace.selection().nodes)
        want(scene.indexOf(id));
    // An IK target has no body but the limb that it moves.
    for (const eval::IkBinding &binding : m_workspace.frame().compiled().ikBindings()) {
        if (isWanted[binding.target])
            want(binding.joints.front());
    }
    const eval::Color past(1, 0.42F, 0.36F);
    const eval::Color future(0.3F, 0.72F, 1);
    const Timing &timing = scene.timing();
    for (int step = -ghostsEachWay; step <= ghostsEachWay; ++step) {
        const int frame = m_workspace.frameNumber() + step * std::max(1, timing.frameAt(spacing));
        if (step != 0 && frame >= 0 && frame <= timing.lastFrame()) {
            const float opacity = 0.5F - 0.11F * static_cast<float>(std::abs(step));
            ghosts.push_back({bodiesAt(timing.timeOf(frame), isWanted), step < 0 ? past : future, opacity});
        }
    }
    return ghosts;
}

eval::Drawables OnionSkin::bodiesAt(double time, const std::vector<bool> &isWanted)
{
    m_frame.evaluate(m_workspace.frame().compiled(), time);
    return ghostBodies(m_collector.collect(m_frame), isWanted);
}

eval::Drawables ghostBodies(const eval::Drawables &all, const std::vector<bool> &isWanted)
{
    const auto wanted = [&](const auto &body) { return isWanted[body.node]; };
    eval::Drawables bodies;
    std::ranges::copy_if(all.capsules, std::back_inserter(bodies.capsules), wanted);
    std::ranges::copy_if(all.meshes, std::back_inserter(bodies.meshes), wanted);
    std::ranges::copy_if(all.models, std::back_inserter(bodies.models), [&](const eval::ModelInstance &model) {
        return wanted(model) || std::ranges::any_of(model.joints, [&](int joint) { return isWanted[joint]; });
    });
    // A ghost's bone may have more sides than the real one, and must stay inside it where that has not moved.
    for (eval::Capsule &capsule : bodies.capsules)
        capsule.radius *= 0.88;
    return bodies;
}

} // namespace marey::viewport
