#include "model/eval/travel/Walkers.h"

#include "model/eval/ChannelFunction.h"
#include "model/eval/travel/Memo.h"
#include "model/eval/travel/MemoKeys.h"
#include "model/eval/travel/Walks.h"
#include "model/motion/walker/Walker.h"
#include "model/scene/Biped.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

namespace {

/// A property, and the function of the style that it gives when multiplied by `factor`.
struct Setting {
    const char *key;
    motion::Style::Function motion::Style::*function;
    double factor = 1;
};

constexpr std::array<Setting, 6> settings{{{"height", &motion::Style::size, 1 / bipedHeight},
                                           {"stride", &motion::Style::stride},
                                           {"stepHeight", &motion::Style::stepHeight},
                                           {"bounce", &motion::Style::bounce},
                                           {"armSwing", &motion::Style::armSwing},
                                           {"turn", &motion::Style::turn, kinematics::toRadians(1)}}};

struct WalkerSource {
    Itinerary itinerary;
    std::array<std::pair<double, CurvePtr>, settings.size()> values{};
    /// The delay and the animation's length, which matter only to keys.
    std::optional<Vec2> clock;
    motion::Rig rig;

    bool operator==(const WalkerSource &) const = default;
};

motion::Style styleOf(const Scene &scene, const Catalog &catalog, const NodeId &walker, double delay)
{
    motion::Style style;
    for (const Setting &setting : settings) {
        style.*
            setting.function = [channel = ChannelFunction(scene, catalog, {walker, setting.key}), delay,
                                factor = setting.factor](double time) { return factor * channel.value(time + delay); };
    }
    return style;
}

} // namespace

Result<Role> walkerRole(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    static Memo<WalkerSource, Result<motion::Walker>> memo;
    const Node &node = scene.node(character);
    const double delay = Following(node, catalog).delay;
    WalkerSource source{.itinerary = Itinerary(scene, catalog, character, bool(node.curve("turn"))),
                        .rig = namelessRig(figure)};
    for (std::size_t at = 0; at < settings.size(); ++at) {
        source.values[at] = {catalog.kindOf(node).get<double>(node, settings[at].key), node.curve(settings[at].key)};
        if (source.values[at].second)
            source.clock = Vec2{delay, scene.timing().length};
    }

    const auto walker = memo.get(source, [&] {
        using Made = const Result<motion::Walker>;
        if (const Result<> whole = motion::requireBiped(source.rig); !whole)
            return std::make_shared<Made>(whole.error());
        motion::Style style = styleOf(scene, catalog, node.id, delay);
        Result<motion::Course> course = source.itinerary.plan(motion::Legwork::courseOptions(source.rig, style));
        return course ? std::make_shared<Made>(motion::Walker(source.rig, std::move(style), *std::move(course)))
                      : std::make_shared<Made>(course.error());
    });
    if (!*walker)
        return walker->error();
    return Role{{walker, &**walker}, delay, followedPath(scene, character) != Scene::noNode};
}

} // namespace marey::eval
