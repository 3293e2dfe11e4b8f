#include "model/eval/characters/Walkers.h"

#include "model/eval/characters/Actions.h"
#include "model/eval/characters/Walks.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Biped.h"
#include "model/scene/Capture.h"
#include "model/sources/walker/Walker.h"

namespace marey::eval {

using namespace scene;

namespace {

/// A property, and the function of the style that it gives when multiplied by `factor`.
struct Setting {
    const char *key;
    animation::Style::Function animation::Style::*function;
    double factor = 1;
};

constexpr std::array<Setting, 6> settings{{{"height", &animation::Style::size, 1 / bipedHeight},
                                           {"stride", &animation::Style::stride},
                                           {"stepHeight", &animation::Style::stepHeight},
                                           {"bounce", &animation::Style::bounce},
                                           {"armSwing", &animation::Style::armSwing},
                                           {"turn", &animation::Style::turn, kinematics::toRadians(1)}}};

struct WalkerSource {
    Itinerary itinerary;
    std::array<std::pair<double, CurvePtr>, settings.size()> values{};
    /// The delay and the animation's length, which matter only to keys.
    std::optional<Vec2> clock;
    animation::Skeleton skeleton;
    std::vector<PlayedClip> actions;

    bool operator==(const WalkerSource &) const = default;
};

animation::Style styleOf(const Scene &scene, const Context &context, const NodeId &walker, double delay)
{
    animation::Style style;
    for (const Setting &setting : settings) {
        style.*
            setting.function = [channel = ChannelFunction(scene, context, {walker, setting.key}), delay,
                                factor = setting.factor](double time) { return factor * channel.value(time + delay); };
    }
    return style;
}

} // namespace

Result<Role> walkerRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Node &node = scene.node(character);
    const double delay = Following(node, context).delay;
    WalkerSource source{.itinerary = Itinerary(scene, context, character, bool(node.curve("turn"))),
                        .skeleton = binding.namelessSkeleton(),
                        .actions = wholeBodyStrips(scene, character, delay)};
    for (std::size_t at = 0; at < settings.size(); ++at) {
        source.values[at] = {context.catalog().kindOf(node).get<double>(node, settings[at].key),
                             node.curve(settings[at].key)};
        if (source.values[at].second)
            source.clock = Vec2{delay, scene.timing().length};
    }

    const auto walker = context.remembered<Result<animation::SourcePtr>>(source, [&] {
        using Made = const Result<animation::SourcePtr>;
        if (const Result<> whole = animation::requireBiped(source.skeleton); !whole)
            return std::make_shared<Made>(whole.error());
        animation::Style style = styleOf(scene, context, node.id, delay);
        animation::Course::Options options = animation::Legwork::courseOptions(source.skeleton, style);
        const std::vector<animation::Action> actions = actionsOf(source.actions, context, binding);
        for (const animation::Action &action : actions)
            options.interludes.push_back(action.interlude(style.size(action.times.min)));
        Result<animation::Course> course = source.itinerary.plan(options);
        if (!course)
            return std::make_shared<Made>(course.error());
        const auto made =
            std::make_shared<const animation::Walker>(source.skeleton, std::move(style), *std::move(course));
        return std::make_shared<Made>(withActions(made, made->course(), actions));
    });
    if (!*walker)
        return walker->error();
    return Role{{walker, (**walker).get()}, delay, true, followedPath(scene, character) != Scene::noNode};
}

} // namespace marey::eval
