#include "model/edit/keys/Offsets.h"

#include "model/eval/characters/Binding.h"
#include "model/eval/characters/Sources.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace scene;

namespace {

/// Tells whether a character's source gives it the same pose at two times.
class Stillness
{
public:
    explicit Stillness(eval::Role role) : m_role(std::move(role)) {}

    bool holds(double from, double to)
    {
        // Metres, or radians: less than any capture's noise.
        constexpr double unseen = 1e-5;
        const animation::BodyState was = m_role.source->pose(from - m_role.delay, {}, m_was, m_scratch);
        const animation::BodyState now = m_role.source->pose(to - m_role.delay, {}, m_now, m_scratch);
        const auto near = [](const auto &a, const auto &b) { return (a - b).norm() < unseen; };
        if (was.isResting && now.isResting)
            return near(was.placement.place, now.placement.place);
        return near(was.placement.place, now.placement.place) && m_was.extras == m_now.extras &&
               std::ranges::equal(m_was.translations, m_now.translations, near) &&
               std::ranges::equal(m_was.scales, m_now.scales, near) &&
               std::ranges::equal(m_was.rotations, m_now.rotations,
                                  [](const auto &a, const auto &b) { return a.angularDistance(b) < unseen; });
    }

private:
    eval::Role m_role;
    animation::Pose m_was;
    animation::Pose m_now;
    animation::ModelPose m_scratch;
};

} // namespace

Interval correctedTimes(const Scene &scene, const eval::Context &context, int character, Interval keyed)
{
    if (isWalker(scene.node(character)) && followedPath(scene, character) == Scene::noNode)
        return {};
    const Timing &timing = scene.timing();
    const double reach = timing.timeOf(std::max(1, timing.frameAt(offsetReach)));
    const Interval local{timing.snapped(keyed.min - reach), timing.snapped(keyed.max + reach)};
    const Result<eval::Role> role = eval::roleOf(scene, context, character, eval::Binding(scene, context, character));
    if (!role || !role->source)
        return local;
    Stillness stillness(*role);
    if (!stillness.holds(keyed.min, local.min) || !stillness.holds(keyed.max, local.max) ||
        !stillness.holds(keyed.min, keyed.min + 0.37 * reach))
        return local;

    const auto firstMove = [&](double from, double step) {
        for (int count = 1; Interval{-reach, timing.length + reach}.contains(from + count * step); ++count) {
            if (!stillness.holds(from, from + count * step))
                return timing.snapped(from + count * step);
        }
        return step * Interval().max;
    };
    return {firstMove(local.min, -reach), firstMove(local.max, reach)};
}

void keepOffsetLocal(Curve &offset, const eval::CompiledCurve &before, Interval keyed, Interval corrected)
{
    for (const auto &[edge, end] : {std::pair(keyed.min, corrected.min), std::pair(keyed.max, corrected.max)}) {
        const Interval way{std::min(edge, end) - sameTime, std::max(edge, end) + sameTime};
        const auto isOnTheWay = [&, at = edge](const Key &key) {
            return way.contains(key.time) && std::abs(key.time - at) > sameTime;
        };
        if (std::isfinite(end) && before.value(end) == 0 && std::ranges::none_of(offset.keys, isOnTheWay))
            offset.insert({end, 0});
    }
}

} // namespace marey::edit
