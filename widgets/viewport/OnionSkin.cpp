#include "widgets/viewport/OnionSkin.h"

#include "model/document/SelectedChannels.h"
#include "widgets/viewport/KeyedFrames.h"

namespace marey::viewport {

namespace {

constexpr int ghostsEachWay = 3;
/// Seconds; rounded to whole frames.
constexpr double evenGap = 0.1;
/// Keys lie far apart, so more would only crowd the picture.
constexpr int keysEachWay = 2;

} // namespace

OnionSkin::OnionSkin(const document::Workspace &workspace, Spacing spacing)
    : m_workspace(workspace), m_spacing(spacing), m_collector(workspace.context(), eval::outlineBudget)
{}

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
    for (const int direction : {-1, 1}) {
        for (float opacity = 0.5F; const int frame : framesTowards(direction)) {
            opacity -= 0.11F;
            ghosts.push_back(
                {bodiesAt(scene.timing().timeOf(frame), isWanted), direction < 0 ? past : future, opacity});
        }
    }
    return ghosts;
}

std::vector<int> OnionSkin::framesTowards(int direction) const
{
    const Timing &timing = m_workspace.scene().timing();
    const int now = m_workspace.frameNumber();
    std::set<int> candidates;
    if (m_spacing == Spacing::Keys) {
        candidates = keyedFrames(m_workspace.frame().compiled(),
                                 m_workspace.scene().indexOf(m_workspace.selection().current()), timing.allFrames());
        for (const double time : document::keyTimes(m_workspace))
            candidates.insert(timing.frameAt(time));
    }
    for (int step = 1; m_spacing == Spacing::Frames && step <= ghostsEachWay; ++step)
        candidates.insert(now + direction * step * std::max(1, timing.frameAt(evenGap)));

    std::vector<int> frames;
    std::ranges::copy_if(candidates, std::back_inserter(frames), [&](int frame) {
        return (frame - now) * direction > 0 && frame >= 0 && frame <= timing.lastFrame();
    });
    if (direction < 0)
        std::ranges::reverse(frames);
    frames.resize(std::min<std::size_t>(frames.size(), m_spacing == Spacing::Keys ? keysEachWay : ghostsEachWay));
    return frames;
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
