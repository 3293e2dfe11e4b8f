#include "model/io/bvh/FromScene.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"
#include "model/io/baking/Angles.h"
#include "model/io/baking/Remarks.h"

#include <QRegularExpression>

#include <algorithm>

namespace marey::io::bvh {

using namespace baking;
using namespace kinematics;
using namespace scene;

namespace {

/// The file's conventions: those of the BVH that all the joints came in, or else centimetres with Y up.
struct Style {
    bool isOriginal = false;
    double unit = 0.01;
    UpAxis up = UpAxis::Y;
};

/// A joint with the angles of its rotation channels, by frame.
struct Planned {
    Joint joint;
    std::vector<Channel> channels;
    std::vector<Vector3> angles;
};

Style styleOf(const Scene &scene, const Catalog &catalog, const std::vector<int> &joints)
{
    const Node *character = importedCharacter(scene, catalog, joints[0], "bvh");
    const auto belongs = [&](int joint) { return importedCharacter(scene, catalog, joint, "bvh") == character; };
    if (!character || !std::ranges::all_of(joints, belongs))
        return {};
    const NodeKind &kind = catalog.kindOf(*character);
    return {true, kind.get<double>(*character, "unit"),
            upAxisNamed(kind.get<QString>(*character, "up")).value_or(UpAxis::Y)};
}

/// An original's names stay unless they would not read back. Others become unique single words, as strict readers need.
QStringList namesFor(const Baked &baked, const Style &style)
{
    static const QRegularExpression unreadable(R"([\x00-\x08\x0a-\x1f]|\{(?=\s|$|offset|channels))",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unsafe(R"([\s\x00-\x1f{}]+)", QRegularExpression::UseUnicodePropertiesOption);
    QStringList names;
    for (const int bone : baked.joints()) {
        const QString name = baked.skeleton[bone].name.trimmed().replace(style.isOriginal ? unreadable : unsafe, "_");
        names << (name.isEmpty() ? QString("joint") : name);
    }
    if (style.isOriginal)
        return names;
    // An added root comes first, but must not take a real joint's name.
    const int added = baked.nodes[0] ? 0 : 1;
    names = uniqueNames(names.mid(added) + names.mid(0, added), '_');
    std::rotate(names.begin(), names.end() - added, names.end());
    return names;
}

std::vector<Channel> positionChannels()
{
    return {{Channel::Position, 0}, {Channel::Position, 1}, {Channel::Position, 2}};
}

/// The turn that is made first is listed last.
void appendRotations(std::vector<Channel> &channels, RotationOrder order)
{
    for (int i = 2; i >= 0; --i)
        channels.push_back({Channel::Rotation, order.axes[i]});
}

std::vector<Channel> originalChannels(const Baked &baked, int bone)
{
    std::vector<Channel> channels;
    for (const QString &name : baked.sourceChannels(bone)) {
        const qsizetype kind = QStringView(u"trs").indexOf(name.front());
        const qsizetype axis = QStringView(u"xyz").indexOf(name.back());
        if (kind >= 0 && axis >= 0)
            channels.push_back({static_cast<Channel::Kind>(kind), static_cast<int>(axis)});
    }
    return channels;
}

/// Whether the joint moves along an axis that it has no channel for. Otherwise gives such axes their offsets.
bool lacksPositions(Planned &plan, const Baked &baked, int bone, const Style &style)
{
    Vector3 offset = baked.skeleton.rest.translations[bone];
    bool lacks = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::ranges::count(plan.channels, Channel{Channel::Position, axis}) > 0)
            continue;
        if (std::ranges::any_of(baked.motion.translations[bone].stored(), [&](const Vector3 &place) {
                return std::abs(place[axis] - baked.motion.translations[bone][0][axis]) > stillDistance(style.unit);
            }))
            lacks = true;
        else
            offset[axis] = baked.motion.translations[bone][0][axis];
    }
    plan.joint.offset = toValue(offset / style.unit);
    return lacks;
}

/// Its own channels, and whatever more the motion needs. Many readers take three of a kind or none.
Planned planOriginal(const Baked &baked, int bone, const Style &style)
{
    Planned plan{.channels = originalChannels(baked, bone)};
    QString turns;
    for (const Channel &channel : plan.channels) {
        if (channel.kind == Channel::Rotation)
            turns.prepend(QChar('x' + channel.axis));
    }
    const RotationOrder order = RotationOrder::fromName(turns);
    plan.angles = continuousAngles(baked.motion.rotations[bone], order, baked.motion.angles[bone]);
    const auto isUnfit = [&](int axis) {
        const qsizetype count = turns.count(QChar('x' + axis));
        return count > 1 || (count == 0 && turnsAbout(plan.angles, axis));
    };
    if (std::ranges::any_of(order.axes, isUnfit)) {
        std::erase_if(plan.channels, [](const Channel &channel) { return channel.kind == Channel::Rotation; });
        appendRotations(plan.channels, order);
    }
    if (lacksPositions(plan, baked, bone, style)) {
        std::erase_if(plan.channels, [](const Channel &channel) { return channel.kind == Channel::Position; });
        std::ranges::copy(positionChannels(), std::inserter(plan.channels, plan.channels.begin()));
    }
    if (baked.nodes[bone]->values.contains("tip"))
        plan.joint.endSite = toValue(baked.tips(bone)[0] / style.unit);
    return plan;
}

/// Three rotations for each joint, and positions for the root and wherever else they move.
Planned planPlain(const Baked &baked, int bone, const Style &style, RotationOrder order)
{
    Planned plan{.angles = continuousAngles(baked.motion.rotations[bone], order, baked.motion.angles[bone])};
    // With no offset at the root, readers that add its position to it agree with those that replace it.
    if (baked.skeleton[bone].parent != animation::noBone)
        plan.joint.offset = toValue(baked.motion.translations[bone][0] / style.unit);
    if (baked.skeleton[bone].parent == animation::noBone ||
        strays(baked.motion.translations[bone].stored(), baked.motion.translations[bone][0], stillDistance(style.unit)))
        plan.channels = positionChannels();
    appendRotations(plan.channels, order);
    if (baked.isLeaf(bone))
        plan.joint.endSite = toValue(baked.tips(bone)[0] / style.unit);
    return plan;
}

/// Some readers take one order for the whole file. It is the usual one, Z X Y, unless that comes so near gimbal lock
/// that an angle swings; then it is the calmest.
RotationOrder calmestOrder(const Baked &baked, const Progress &progress)
{
    constexpr double calmStep = 45;
    RotationOrder best;
    double bestStep = std::numeric_limits<double>::infinity();
    for (const QStringView name : {u"yxz", u"xyz", u"zxy", u"xzy", u"zyx", u"yzx"}) {
        const RotationOrder order = RotationOrder::fromName(name);
        double step = 0;
        for (int bone = 0; bone < std::ssize(baked.skeleton) && step < bestStep; bone += 2) {
            if (progress.isCancelled())
                throw Failure(cancelled());
            step = std::max(
                step, largestStep(continuousAngles(baked.motion.rotations[bone], order, baked.motion.angles[bone])));
        }
        if (step < bestStep - 1) {
            best = order;
            bestStep = step;
        }
        if (bestStep <= calmStep)
            break;
    }
    return best;
}

void remarkOn(const Baked &baked, const std::vector<Planned> &plans, const Style &style, const Catalog &catalog,
              Warnings &warnings)
{
    QStringList widened;
    QStringList limited;
    QStringList stretched;
    for (const int bone : baked.joints()) {
        if (style.isOriginal ? plans[bone / 2].channels != originalChannels(baked, bone)
                             : baked.skeleton[bone].parent != animation::noBone && plans[bone / 2].channels.size() > 3)
            widened << baked.skeleton[bone].name;
        if (hasLimits(baked.nodes[bone], catalog))
            limited << baked.skeleton[bone].name;
        if (plans[bone / 2].joint.endSite &&
            strays(baked.tips(bone).stored(), baked.tips(bone)[0], stillDistance(style.unit)))
            stretched << baked.skeleton[bone].name;
    }
    warnOf(warnings,
           style.isOriginal ? "channels are added, because the motion needs more than the source had on"
                            : "position channels are added to the inner joints that slide",
           widened);
    warnOf(warnings, "BVH holds no joint limits, so it leaves out those of", limited);
    warnOf(warnings, "an End Site cannot move, so it stays where it starts on", stretched);
}

Take assemble(const Baked &baked, std::vector<Planned> plans, double unit)
{
    Take take;
    Motion &motion = take.motion;
    motion.frameCount = baked.motion.frameCount;
    for (const int bone : baked.joints()) {
        Joint &joint = take.joints.emplace_back(plans[bone / 2].joint);
        joint.name = baked.skeleton[bone].name;
        joint.parent =
            baked.skeleton[bone].parent == animation::noBone ? Joint::noParent : baked.skeleton[bone].parent / 2;
        joint.channels = plans[bone / 2].channels;
        joint.firstColumn = motion.columnCount;
        motion.columnCount += static_cast<int>(plans[bone / 2].channels.size());
        const std::vector<Vector3> angles = std::move(plans[bone / 2].angles);
        for (const auto [kind, axis] : plans[bone / 2].channels) {
            std::vector<double> &column = motion.columns.emplace_back(motion.frameCount);
            for (int frame = 0; frame < motion.frameCount; ++frame)
                column[frame] =
                    std::array{baked.motion.translations[bone][frame][axis] / unit, angles[frame][axis], 1.0}[kind];
        }
    }
    return take;
}

} // namespace

BakedTake fromScene(const Scene &scene, const Catalog &catalog, Warnings &warnings, Progress &progress)
{
    const std::vector<int> joints = jointsOf(scene);
    if (joints.empty())
        failAt(0, "the scene has no joints, and BVH holds nothing else");
    const Style style = styleOf(scene, catalog, joints);
    Baked baked =
        bake(scene, catalog, joints, style.up, style.isOriginal ? Roots::Any : Roots::One, warnings, progress);
    squareAxes(baked, scene, catalog);
    const RotationOrder order = style.isOriginal ? RotationOrder() : calmestOrder(baked, progress);
    std::vector<Planned> plans;
    for (const int bone : baked.joints()) {
        plans.push_back(style.isOriginal ? planOriginal(baked, bone, style) : planPlain(baked, bone, style, order));
        // The plan's angles stand for these, and a long take has no room for both.
        baked.motion.rotations[bone] = {};
        baked.motion.angles[bone] = {};
    }
    remarkOn(baked, plans, style, catalog, warnings);
    rename(baked, namesFor(baked, style), "BVH", warnings);
    warnOfOtherNodes(warnings, scene, catalog, joints, "BVH holds only joints");
    // An original's samples keep their digits.
    BakedTake made{assemble(baked, std::move(plans), style.unit), style.isOriginal ? 10 : 6};
    made.take.motion.fps = scene.timing().fps;
    return made;
}

} // namespace marey::io::bvh
