#include "model/eval/characters/Actions.h"

#include "model/sources/ClipPlayer.h"
#include "model/sources/Sequence.h"
#include "model/sources/UpperBody.h"

namespace marey::eval {

using namespace scene;

namespace {

/// Seconds: the least that an action fades in and out over, which is time for each foot to take a step, and the same
/// for the upper body.
constexpr double leastActionFade = 0.6;
constexpr double leastLayerFade = 0.3;

std::vector<animation::Action> joinedUp(const std::vector<PlayedClip> &played, const Context &context,
                                        const Binding &binding, double leastFade)
{
    // Seconds, in which there is no going back to the walk.
    constexpr double briefest = 0.1;
    std::vector<animation::Action> actions;
    for (auto first = played.begin(), end = first; first != played.end(); first = end) {
        Interval times{first->strip.start, first->strip.start};
        for (; end != played.end() && end->strip.start <= times.max + briefest; ++end)
            times.max = end->strip.endTime(*end->clip);
        if (times.max - times.min >= briefest)
            actions.push_back({sequenceOf({first, end}, context, binding), times,
                               std::min(std::max(first->strip.fade, leastFade), (times.max - times.min) / 2.5)});
    }
    return actions;
}

} // namespace

std::vector<PlayedClip> wholeBodyStrips(const Scene &scene, int character, double delay)
{
    std::vector<PlayedClip> strips = clipsPlayedBy(scene, character);
    std::erase_if(strips, [](const PlayedClip &played) { return played.strip.upperBody; });
    for (PlayedClip &played : strips)
        played.strip.start -= delay;
    return strips;
}

animation::SourcePtr sequenceOf(const std::vector<PlayedClip> &played, const Context &context, const Binding &binding)
{
    using animation::RotationTable;
    std::vector<animation::Sequence::Part> parts;
    for (const auto &[strip, clip] : played) {
        const RotationTable::Source key(binding.skeleton(), *clip);
        auto rotations = context.remembered<RotationTable>(
            key, [&] { return std::make_shared<const RotationTable>(key, RotationTable::Rows::Stored); });
        parts.push_back(
            {std::make_shared<const animation::ClipPlayer>(binding.sharedSkeleton(), clip, strip, std::move(rotations)),
             strip.start, strip.endTime(*clip), strip.fade, strip.linesUp});
    }
    return parts.size() == 1 ? parts[0].source : std::make_shared<const animation::Sequence>(parts);
}

std::vector<animation::Action> actionsOf(const std::vector<PlayedClip> &played, const Context &context,
                                         const Binding &binding)
{
    return joinedUp(played, context, binding, leastActionFade);
}

animation::SourcePtr withActions(animation::SourcePtr walk, const animation::Course &course,
                                 std::span<const animation::Action> actions)
{
    return actions.empty() ? walk : std::make_shared<const animation::Interludes>(walk, course, actions);
}

Role withUpperBody(Role role, const Scene &scene, const Context &context, int character, const Binding &binding)
{
    std::vector<PlayedClip> strips = clipsPlayedBy(scene, character);
    std::erase_if(strips, [](const PlayedClip &played) { return !played.strip.upperBody; });
    for (PlayedClip &played : strips)
        played.strip.start -= role.delay;
    std::vector<animation::UpperBody::Layer> layers;
    for (const auto &[source, times, fade] : joinedUp(strips, context, binding, leastLayerFade))
        layers.push_back({source, times, fade});
    if (role.source && !layers.empty())
        role.source = std::make_shared<const animation::UpperBody>(role.source, std::move(layers));
    return role;
}

} // namespace marey::eval
