#include "model/io/bvh/Convert.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"
#include "model/kinematics/Joint.h"

#include <algorithm>

namespace marey::io::bvh {

using namespace kinematics;
using namespace scene;

namespace {

std::span<const Channel> channelsOf(const Joint &joint)
{
    return joint.channels ? std::span(*joint.channels) : std::span<const Channel>();
}

/// The letters of the joint's turns in the order that they are made, which is from the last listed to the first.
QString turnsOf(const Joint &joint)
{
    QString turns;
    for (const Channel &channel : channelsOf(joint)) {
        if (channel.kind == Channel::Rotation)
            turns.prepend(QChar("xyz"[channel.axis]));
    }
    return turns;
}

bool repeatsAnAxis(const QString &turns)
{
    return turns.count('x') > 1 || turns.count('y') > 1 || turns.count('z') > 1;
}

/// The longest side of the box around the rest pose, which need not stand upright.
double sizeOf(const std::vector<Joint> &joints)
{
    std::vector<Vector3> places;
    Eigen::AlignedBox3d box;
    for (const Joint &joint : joints) {
        const bool isRoot = joint.parent == Joint::noParent;
        places.push_back(isRoot ? Vector3::Zero() : Vector3(places[joint.parent] + toVector(joint.offset)));
        box.extend(places.back()).extend(places.back() + toVector(joint.endSite.value_or(Vec3{})));
    }
    return box.sizes().maxCoeff();
}

/// From each joint to the furthest of its End Site and children.
std::vector<double> boneLengths(const std::vector<Joint> &joints)
{
    std::vector<double> lengths;
    for (const Joint &joint : joints) {
        lengths.push_back(toVector(joint.endSite.value_or(Vec3{})).norm());
        if (joint.parent != Joint::noParent)
            lengths[joint.parent] = std::max(lengths[joint.parent], toVector(joint.offset).norm());
    }
    return lengths;
}

Node nodeFor(const Joint &joint, const QString &key, double unit)
{
    Node node{.id = NodeId(key), .name = joint.name, .type = "joint"};
    QString turns = turnsOf(joint);
    if (const RotationOrder order = RotationOrder::fromName(turns); order != RotationOrder())
        node.values["order"] = order.name();
    std::sort(turns.begin(), turns.end());
    node.values["axes"] = turns.isEmpty() ? QString("none") : repeatsAnAxis(turns) ? QString("xyz") : turns;
    node.values["joint"] = QString("gimbal");
    node.values["translation"] = toValue(toVector(joint.offset) * unit);
    node.values["bind"] = key;
    if (joint.endSite)
        node.values["tip"] = toValue(toVector(*joint.endSite) * unit);
    QStringList channels;
    for (const Channel &channel : channelsOf(joint))
        channels << channel.name();
    if (!channels.isEmpty())
        node.values["channels"] = channels.join(' ');
    return node;
}

/// Turns such as Z, X, Z as the three that a gimbal has.
void recompose(JointTracks &track, const Joint &joint, const Motion &motion)
{
    const RotationOrder order = RotationOrder::fromName(turnsOf(joint));
    std::array<std::vector<double>, 3> samples;
    Vector3 angles = Vector3::Zero();
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        Quaternion rotation = Quaternion::Identity();
        int column = joint.firstColumn;
        for (const Channel &channel : channelsOf(joint)) {
            const double value = motion.columns[column++][frame];
            if (channel.kind == Channel::Rotation)
                rotation *= fromAngles(Vector3::Unit(channel.axis) * value);
        }
        angles = toAngles(rotation, order, angles);
        for (int axis = 0; axis < 3; ++axis)
            samples[axis].push_back(angles[axis]);
    }
    for (int axis = 0; axis < 3; ++axis)
        track[QString("rotation.") + "xyz"[axis]] = std::move(samples[axis]);
}

Clip clipFor(Take &take, const QStringList &keys, double unit)
{
    constexpr std::array properties{"translation.", "rotation.", "scale."};
    Clip clip{.fps = take.motion.fps, .frameCount = take.motion.frameCount};

    for (int index = 0; index < std::ssize(take.joints); ++index) {
        const Joint &joint = take.joints[index];
        JointTracks track;
        const bool isRecomposed = repeatsAnAxis(turnsOf(joint));
        if (isRecomposed)
            recompose(track, joint, take.motion);
        int column = joint.firstColumn;
        for (const Channel &channel : channelsOf(joint)) {
            std::vector<double> &samples = take.motion.columns[column++];
            if (isRecomposed && channel.kind == Channel::Rotation)
                continue;
            if (channel.kind == Channel::Position)
                std::ranges::transform(samples, samples.begin(), [&](double value) { return value * unit; });
            track[QString(properties[channel.kind]) + "xyz"[channel.axis]] = std::move(samples);
        }

        if (!track.byProperty.empty())
            clip.tracks.emplace(keys[index], std::move(track));
    }
    return clip;
}

} // namespace

Scene toScene(Take take, const QString &name, const ReadOptions &options)
{
    // Whatever is not given, setUpCapture guesses from the scene.
    const double unit = options.unit.value_or(1);
    const UpAxis up = options.up.value_or(UpAxis::Y);
    Node character{.name = name.isEmpty() ? QString("take") : name, .type = "character"};
    QStringList names;
    for (const Joint &joint : take.joints)
        names << joint.name;
    names << (names.contains(character.name) ? character.name + " character" : character.name);
    const QStringList keys = uniqueNames(names, ' ');
    character.id = NodeId(keys.back());
    character.values = {{"source", QString("bvh")}, {"unit", unit}, {"up", upAxisName(up)}};

    Scene scene;
    if (take.motion.frameCount > 0) {
        Clip clip = clipFor(take, keys, unit);
        clip.id = ClipId(character.name);
        clip.name = character.name;
        character.strips = {{.clip = clip.id}};
        scene = scene.withTiming({clip.fps, clip.length()});
        scene = scene.withClip(std::move(clip));
    }

    const double size = sizeOf(take.joints) * unit;
    const std::vector<double> lengths = boneLengths(take.joints);
    std::vector<NodePtr> nodes{character};
    for (int index = 0; index < std::ssize(take.joints); ++index) {
        const Joint &joint = take.joints[index];
        Node node = nodeFor(joint, keys[index], unit);
        node.parent = nodes[joint.parent + 1]->id;
        node.values["radius"] = boneRadius(joint.name, lengths[index] * unit, size);
        nodes.emplace_back(std::move(node));
    }
    Result<Scene> result = scene.withNodes(nodes);
    if (!result)
        failAt(0, result.error().cause);
    return *std::move(result);
}

} // namespace marey::io::bvh
