#include "model/io/acclaim/Convert.h"

#include "model/io/Limits.h"
#include "model/kinematics/Joint.h"

#include <algorithm>

namespace marey::io::acclaim {

using namespace kinematics;
using namespace scene;

namespace {

constexpr int noBone = -1;

/// A bone in the hierarchy, at rest. Metres.
struct Placed {
    int bone = 0;
    /// The parent's position in the list of Placed.
    int parent = noBone;
    Vector3 direction = Vector3::Zero();
    Vector3 translation = Vector3::Zero();
    Vector3 tip = Vector3::Zero();
    /// Where it starts in the world.
    Vector3 start = Vector3::Zero();
};

/// Parents first, without the bones that the root does not reach.
std::vector<Placed> place(const Skeleton &skeleton, double unit)
{
    std::vector<Placed> placed{{.translation = toVector(skeleton.rootPosition) * unit}};
    for (int at = 0; at < std::ssize(placed); ++at) {
        for (const int child : skeleton.bones[placed[at].bone].children) {
            const Bone &bone = skeleton.bones[child];
            const Vector3 direction = toVector(bone.direction).stableNormalized();
            placed.push_back({child, at, direction, placed[at].tip, direction * bone.length * unit,
                              placed[at].start + placed[at].tip});
        }
    }
    return placed;
}

double heightOf(const std::vector<Placed> &placed, UpAxis up)
{
    const int axis = up == UpAxis::Z || up == UpAxis::NegativeZ ? 2 : 1;
    Eigen::AlignedBox3d box;
    for (const Placed &bone : placed)
        box.extend(bone.start + bone.tip);
    return std::max(box.sizes()[axis], box.sizes().maxCoeff() / 2);
}

/// The numbers of the bone's `axis` line as degrees about X, Y and Z.
Vector3 statedAxisAngles(const Bone &bone, bool radians)
{
    const RotationOrder order = RotationOrder::fromName(bone.axisOrder);
    Vector3 degrees;
    for (int i = 0; i < 3; ++i)
        degrees[order.axes[i]] = radians ? toDegrees(bone.axis[i]) : bone.axis[i];
    return degrees;
}

QString channelOf(const QString &property, int axis)
{
    return property + '.' + "xyz"[axis];
}

void setFreedoms(Node &node, const Bone &bone, bool isRoot, bool radians)
{
    QStringList channels;
    QString turns;
    for (const Dof &dof : bone.dofs) {
        channels << dof.name();
        if (dof.kind != Dof::Rotation)
            continue;
        turns += "xyz"[dof.axis];
        if (const double scale = radians ? toDegrees(1) : 1; dof.limits)
            node.values[channelOf("limits.rotation", dof.axis)] =
                Vec2{dof.limits->min * scale, dof.limits->max * scale};
    }
    if (!channels.isEmpty())
        node.values["channels"] = channels.join(' ');
    if (const RotationOrder order = channelOrder(bone, isRoot); order != RotationOrder())
        node.values["order"] = order.name();
    std::sort(turns.begin(), turns.end());
    node.values["axes"] = turns.isEmpty() ? QString("none") : turns;
}

Node jointFor(const Skeleton &skeleton, const Placed &placed, double height)
{
    const Bone &bone = skeleton.bones[placed.bone];
    const bool isRoot = placed.parent == noBone;
    Node node{.id = NodeId(bone.name), .name = bone.name, .type = "joint"};
    node.values = {{"joint", QString("gimbal")},
                   {"translation", toValue(placed.translation)},
                   {"tip", toValue(placed.tip)},
                   {"radius", boneRadius(bone.name, placed.tip.norm(), height)},
                   {"bind", bone.name}};
    setFreedoms(node, bone, isRoot, skeleton.radians);
    if (bone.axis == Vec3{})
        return node;
    node.values[isRoot ? "rotation" : "frame"] =
        toValue(axisAngles(bone, skeleton.radians, isRoot ? channelOrder(bone, isRoot) : RotationOrder()));
    return node;
}

/// A vector property that moves: its rest value, plus columns along directions.
class MovingVector
{
public:
    void add(const std::vector<double> &column, const Vector3 &direction) { m_terms.emplace_back(&column, direction); }

    /// Only the components that a column moves get samples.
    void store(JointTracks &track, const QString &property, const Vector3 &rest) const
    {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<double> samples;
            for (const auto &[column, direction] : m_terms) {
                if (std::abs(direction[axis]) <= 1e-12 * direction.norm())
                    continue;
                samples.resize(column->size(), rest[axis]);
                for (std::size_t frame = 0; frame < samples.size(); ++frame)
                    samples[frame] += (*column)[frame] * direction[axis];
            }
            if (!samples.empty())
                track[channelOf(property, axis)] = std::move(samples);
        }
    }

private:
    std::vector<std::pair<const std::vector<double> *, Vector3>> m_terms;
};

void addStretch(MovingVector &vector, const Skeleton &skeleton, const Motion &motion, const Placed &placed, double unit)
{
    for (std::size_t i = 0; i < motion.columns[placed.bone].size(); ++i) {
        if (skeleton.bones[placed.bone].dofs[i].kind == Dof::Length)
            vector.add(motion.columns[placed.bone][i], placed.direction * unit);
    }
}

/// Takes the bone's rotation columns out of `motion`. `parent` is null for the root.
JointTracks trackFor(const Skeleton &skeleton, Motion &motion, const Placed &placed, const Placed *parent, double unit)
{
    const Bone &bone = skeleton.bones[placed.bone];
    const Quaternion frame = parent ? axisFrame(bone, skeleton.radians) : Quaternion::Identity();
    JointTracks track;
    MovingVector translation;
    for (std::size_t i = 0; i < motion.columns[placed.bone].size(); ++i) {
        std::vector<double> &column = motion.columns[placed.bone][i];
        const Dof &dof = bone.dofs[i];
        if (dof.kind == Dof::Translation) {
            translation.add(column, frame * Vector3::Unit(dof.axis) * unit);
        } else if (dof.kind == Dof::Rotation) {
            if (motion.radians)
                std::ranges::transform(column, column.begin(), toDegrees);
            track[channelOf("rotation", dof.axis)] = std::move(column);
        }
    }
    if (parent)
        addStretch(translation, skeleton, motion, *parent, unit);
    translation.store(track, "translation", parent ? placed.translation : Vector3::Zero());
    MovingVector tip;
    addStretch(tip, skeleton, motion, placed, unit);
    tip.store(track, "tip", placed.tip);
    return track;
}

Result<Clip> clipFor(const Skeleton &skeleton, Motion &motion, const std::vector<Placed> &placed, double unit)
{
    Clip clip{.frameCount = motion.frameCount};
    qint64 samples = 0;
    for (const Placed &bone : placed) {
        JointTracks track =
            trackFor(skeleton, motion, bone, bone.parent == noBone ? nullptr : &placed[bone.parent], unit);
        // One column that stretches a bone moves all its children.
        samples += track.channels().size() * motion.frameCount;
        if (samples > maxSamples)
            return Diagnostic{.cause = tooMany(maxSamples, "samples"), .line = skeleton.bones[bone.bone].line};
        if (!track.byProperty.empty())
            clip.tracks.emplace(skeleton.bones[bone.bone].name, std::move(track));
    }
    return clip;
}

Warnings remarksOn(const Skeleton &skeleton, const std::vector<Placed> &placed, bool moves)
{
    Warnings warnings;
    std::vector<bool> reached(skeleton.bones.size());
    for (const Placed &bone : placed)
        reached[bone.bone] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        if (const Bone &bone = skeleton.bones[i]; !reached[i])
            warnings.push_back(
                {.cause = "the hierarchy does not join \"" + bone.name + "\" to the root, so it is left out",
                 .line = bone.line});
    }
    if (moves && (skeleton.rootPosition != Vec3{} || skeleton.bones[0].axis != Vec3{})) {
        warnings.push_back({.cause = "the root's position and orientation are its rest pose; the motion replaces them",
                            .line = skeleton.bones[0].line});
    }
    return warnings;
}

} // namespace

Quaternion axisFrame(const Bone &bone, bool radians)
{
    return fromAngles(statedAxisAngles(bone, radians), RotationOrder::fromName(bone.axisOrder));
}

RotationOrder channelOrder(const Bone &bone, bool isRoot)
{
    QString letters;
    for (const Dof &dof : bone.dofs) {
        if (dof.kind == Dof::Rotation)
            letters += "xyz"[dof.axis];
    }
    const auto placeInAxisLine = [&](QChar letter) { return bone.axisOrder.indexOf(letter); };
    const bool axisLineAgrees = isRoot && std::ranges::is_sorted(letters, {}, placeInAxisLine);
    return RotationOrder::fromName(axisLineAgrees ? bone.axisOrder : letters);
}

Vector3 axisAngles(const Bone &bone, bool radians, RotationOrder order)
{
    return order == RotationOrder::fromName(bone.axisOrder) ? statedAxisAngles(bone, radians)
                                                            : toAngles(axisFrame(bone, radians), order);
}

Result<Scene> toScene(const Skeleton &skeleton, std::optional<Motion> motion, const QString &name,
                      const ReadOptions &options)
{
    const double unit = options.unit.value_or(0.0254 / skeleton.lengthUnit);
    const UpAxis up = options.up.value_or(UpAxis::Y);
    const std::vector<Placed> placed = place(skeleton, unit);

    Node character{.name = name.isEmpty() ? QString("take") : name, .type = "character"};
    character.id = NodeId(skeleton.indexOf(character.name) < 0 ? character.name : character.name + " character");
    character.values = {{"source", QString("asf")}, {"unit", unit}, {"up", upAxisName(up)}};
    Scene scene;
    if (motion) {
        Result<Clip> converted = clipFor(skeleton, *motion, placed, unit);
        if (!converted)
            return converted.error();
        Clip &clip = *converted;
        clip.id = ClipId(character.name);
        clip.name = character.name;
        clip.fps = options.sourceFps.value_or(motion->fps.value_or(assumedFps));
        clip.fpsAssumed = !options.sourceFps && !motion->fps;
        character.strips = {{.clip = clip.id}};
        scene = scene.withTiming({clip.fps, clip.length()});
        scene = scene.withClip(std::move(clip));
    }

    const double height = heightOf(placed, up);
    std::vector<NodePtr> nodes{character};
    for (const Placed &bone : placed) {
        Node joint = jointFor(skeleton, bone, height);
        joint.parent = nodes[bone.parent + 1]->id;
        nodes.emplace_back(std::move(joint));
    }
    Result<Scene> result = scene.withNodes(nodes);
    if (!result)
        return Diagnostic{result.error().cause};
    result.warn(remarksOn(skeleton, placed, motion.has_value()));
    return result;
}

} // namespace marey::io::acclaim
