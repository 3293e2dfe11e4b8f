#include "model/contacts/Passage.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/looks/Looks.h"
#include "model/eval/travel/Travel.h"
#include "model/humanoid/Balance.h"
#include "model/scene/Contacts.h"

namespace marey::eval::looks {

using namespace kinematics;
using animation::Footprint;

namespace {

const std::array<Color, 2> sideColors{Color(0.3, 0.72, 1), Color(1, 0.62, 0.25)};
const Color balancedColor(0.4, 0.88, 0.5);
const Color topplingColor(1, 0.84, 0.3);

/// How many of each foot's prints are drawn before the current one, and after it.
constexpr int printsEachWay = 24;
/// A left sole: how far out and how far along from the heel, in its own lengths.
constexpr std::array<std::array<double, 2>, 12> soleOutline{{{0, -0.04},
                                                             {0.09, 0},
                                                             {0.125, 0.12},
                                                             {0.14, 0.42},
                                                             {0.185, 0.7},
                                                             {0.13, 0.92},
                                                             {-0.02, 1.03},
                                                             {-0.14, 0.96},
                                                             {-0.185, 0.72},
                                                             {-0.09, 0.42},
                                                             {-0.12, 0.12},
                                                             {-0.09, 0}}};

/// Each foot's, in rising time.
using Prints = std::array<std::vector<Footprint>, 2>;

/// The print that the foot is on, or last left.
int currentOf(const std::vector<Footprint> &prints, double time)
{
    return std::max(0, static_cast<int>(std::ranges::upper_bound(prints, time, {}, &Footprint::from) - prints.begin()) -
                           1);
}

bool holds(const Footprint &print, double time)
{
    return print.from <= time && time <= print.to;
}

void addOutline(const Footprint &print, const Transform &stage, Line line, Drawables &drawables)
{
    const Vector3 along = print.toe - print.heel;
    const Vector3 out = (print.side == 0 ? 1 : -1) * Vector3::UnitY().cross(along);
    const auto corner = [&](const std::array<double, 2> &at) {
        return stage * Vector3(print.heel + at[0] * out + at[1] * along);
    };
    line.to = corner(soleOutline.back());
    for (const std::array<double, 2> &at : soleOutline) {
        line.from = std::exchange(line.to, corner(at));
        drawables.lines.push_back(line);
    }
}

/// Those that are stood on while it is `played`. They fade with the steps from now, and one that a nearer lap has drawn
/// is left out.
void addFootprints(const std::vector<Footprint> &prints, Interval played, double time, const Transform &stage, int node,
                   Drawables &drawables)
{
    const int current = currentOf(prints, time);
    std::vector<Vector3> drawn;
    for (int turn = 0; turn <= 2 * printsEachWay; ++turn) {
        const int away = (turn + 1) / 2;
        const int at = current + (turn % 2 == 0 ? -away : away);
        if (at < 0 || at >= std::ssize(prints) || prints[at].to < played.min || prints[at].from > played.max)
            continue;
        const Footprint &print = prints[at];
        const double near = 0.02 * (print.toe - print.heel).norm();
        if (std::ranges::any_of(drawn, [&](const Vector3 &toe) { return (toe - print.toe).norm() < near; }))
            continue;
        drawn.push_back(print.toe);
        Line line{.color = sideColors[print.side], .node = node, .width = 2.5F};
        if (!holds(print, time)) {
            line.width = 1.5F;
            line.opacity = 0.15F + 0.45F * static_cast<float>(printsEachWay - away) / printsEachWay;
        }
        addOutline(print, stage, line, drawables);
    }
}

/// As its source knows it; or else by the user's contacts, or those detected in what it plays. It must have legs.
std::array<animation::Footing, 2> footingOf(const Frame &frame, int node)
{
    std::array<animation::Footing, 2> feet = frame.footing(node);
    if (feet[0] != animation::Footing::Unknown)
        return feet;
    scene::Contacts detected;
    const int player = frame.compiled().entries()[node].plays;
    if (const Role role = player < 0 ? Role() : frame.compiled().travel().players()[player].role; role.source) {
        animation::ModelPose scratch;
        const auto poser = [&](double time, animation::Pose &pose) {
            role.source->pose(time - role.delay, {}, pose, scratch);
        };
        detected = animation::Passage(role.source->skeleton(), poser, {frame.time(), frame.time()}).contacts();
    }
    const scene::Contacts own = contactsOf(frame.compiled().scene(), node, detected);
    if (!own && !detected)
        return feet;
    feet.fill(animation::Footing::Lifted);
    for (const auto &[side, from, to] : own ? *own : *detected) {
        if (from - sameTime <= frame.time() && frame.time() <= to + sameTime)
            feet[side] = animation::Footing::Planted;
    }
    return feet;
}

/// Lines go round the body, which would hide a dot at its centre.
void addBalance(const Binding &binding, const Frame &frame, double floor, std::array<animation::Footing, 2> feet,
                int node, Drawables &drawables)
{
    const animation::Positions pose = binding.worldPositions(frame);
    const Vector3 centre = animation::centreOfMass(binding.humanoid(), pose);
    if (!centre.allFinite())
        return;
    const std::vector<Vector3> polygon =
        animation::supportPolygon(binding.skeleton(), binding.humanoid(), pose, floor, feet);
    const Color &color = animation::isOver(centre, polygon) ? balancedColor : topplingColor;
    const auto add = [&](const Vector3 &from, const Vector3 &to) {
        drawables.lines.push_back({from, to, color, node});
    };
    for (std::size_t at = 0; at < polygon.size(); ++at)
        add(polygon[at], polygon[(at + 1) % polygon.size()]);

    const Vector3 below(centre.x(), floor, centre.z());
    add(centre, below);
    constexpr int sides = 24;
    const double leg = binding.humanoid().legs[0].length(pose);
    const auto spoke = [&](int side) {
        return animation::yaw(2 * std::numbers::pi * side / sides) * Vector3(leg, 0, 0);
    };
    for (int side = 0; side < sides; ++side) {
        add(centre + 0.24 * spoke(side), centre + 0.24 * spoke(side + 1));
        add(below + 0.025 * spoke(side), below + 0.025 * spoke(side + 1));
        if (side % (sides / 4) == 0)
            add(centre, centre + 0.3 * spoke(side));
    }
}

/// Its joints draw its body. This adds its footprints and its balance, if they are shown.
class CharacterLook : public Look
{
public:
    explicit CharacterLook(const scene::Catalog &catalog) : m_catalog(catalog), m_kind(catalog.kind("character")) {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const scene::Scene &scene = frame.compiled().scene();
        if (scene.childrenOf(node).empty())
            drawables.markers.push_back({m_kind.icon(), frame.world(node), node});
        const bool showsPrints = m_kind.get<bool>(scene.node(node), QStringLiteral("show.footprints"));
        const bool showsBalance = m_kind.get<bool>(scene.node(node), QStringLiteral("show.balance"));
        if (!showsPrints && !showsBalance)
            return;

        double floor = 0;
        if (const int player = frame.compiled().entries()[node].plays; player >= 0) {
            const Role &role = frame.compiled().travel().players()[player].role;
            const Link own = frame.link(node);
            const Transform stage = frame.parentWorld(node) * localTransform(own.joint, own.state);
            const double time = frame.time() - role.delay;
            for (const std::vector<Footprint> &prints : printsOf(role.source)) {
                if (prints.empty())
                    continue;
                if (showsPrints)
                    addFootprints(prints, {-role.delay, scene.timing().length - role.delay}, time, stage, node,
                                  drawables);
                floor = frame.world(node).translation().y();
            }
        }
        if (!showsBalance)
            return;
        if (const Binding binding(scene, m_catalog, node); binding.humanoid().hasLegs())
            addBalance(binding, frame, floor, footingOf(frame, node), node, drawables);
    }

    void finishFrame() override { m_before = std::exchange(m_now, {}); }

private:
    using Key = std::shared_ptr<const animation::PoseSource>;

    const Prints &printsOf(const Key &performance)
    {
        m_now.insert(m_before.extract(performance));
        const auto [entry, isNew] = m_now.try_emplace(performance);
        for (const Footprint &print : isNew ? performance->footprints() : std::vector<Footprint>())
            entry->second[print.side].push_back(print);
        return entry->second;
    }

    const scene::Catalog &m_catalog;
    const scene::NodeKind &m_kind;
    /// Those that this frame and the last have used.
    std::map<Key, Prints> m_now;
    std::map<Key, Prints> m_before;
};

} // namespace

std::unique_ptr<Look> character(const scene::Catalog &catalog)
{
    return std::make_unique<CharacterLook>(catalog);
}

} // namespace marey::eval::looks
