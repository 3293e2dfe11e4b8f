#include "model/io/gltf/Animation.h"

#include "model/io/Failure.h"

#include <algorithm>

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

Eigen::Vector4d padded(const Vector3 &vector)
{
    return {vector.x(), vector.y(), vector.z(), 0};
}

/// Empty for glTF's default, which need not be written.
std::vector<double> unlessDefault(const Track &track)
{
    const Track::Value usual =
        std::array<Track::Value, 3>{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}}[static_cast<std::size_t>(track.path())];
    if ((track.rest() - usual).isZero(1e-12F))
        return {};
    return {track.rest().data(), track.rest().data() + track.width()};
}

std::string nameOf(Path path)
{
    return std::array{"translation", "rotation", "scale"}[static_cast<std::size_t>(path)];
}

QString playedClips(const Scene &scene)
{
    QStringList names;
    for (const NodePtr &node : scene.nodes()) {
        for (const Strip &strip : node->strips) {
            if (const ClipPtr clip = scene.clip(strip.clip); clip && !clip->name.isEmpty())
                names << clip->name;
        }
    }
    names.removeDuplicates();
    return names.isEmpty() ? "animation" : names.join('+');
}

} // namespace

Animation::Animation(Asset &asset, const Poses &poses, const Rest &rest, const eval::Frame &first,
                     const std::map<int, int> &meshes)
    : m_asset(asset), m_poses(poses), m_scene(first.compiled().scene())
{
    for (int node = 0; node < m_scene.nodeCount(); ++node) {
        Pose pose = poses.local(scene::isJoint(m_scene.node(node)) ? rest.frame() : first, node);
        if (pose.rotation.w() < 0)
            pose.rotation.coeffs() *= -1;
        const Track translation(Path::Translation, checked(padded(pose.translation), node));
        const Track rotation(Path::Rotation, checked(pose.rotation.coeffs(), node));
        const Track scale(Path::Scale, checked(padded(pose.scale), node));
        m_channels.insert(m_channels.end(), {{node, translation}, {node, rotation}, {node, scale}});

        tinygltf::Node added;
        added.name = m_scene.node(node).name.toStdString();
        added.translation = unlessDefault(translation);
        added.rotation = unlessDefault(rotation);
        added.scale = unlessDefault(scale);
        if (added.name.empty())
            added.name = "node";
        asset.addNode(std::move(added), m_scene.parentOf(node));
    }
    for (const auto &[node, mesh] : meshes)
        addShape(first, node, mesh);
}

void Animation::addShape(const eval::Frame &first, int node, int mesh)
{
    const eval::CompiledNode &compiled = first.compiled().node(node);
    const std::optional<int> slot = sizeSlot(*compiled.kind);

    if (!slot || (first.vector(node, *slot) == Vector3::Ones() && !isDriven(compiled, *slot))) {
        m_asset.model.nodes[node].mesh = mesh;
        return;
    }
    const Track size(Path::Scale, checked(padded(first.vector(node, *slot)), node));
    tinygltf::Node shape;
    shape.name = m_asset.model.nodes[node].name + "_shape";
    shape.mesh = mesh;
    shape.scale = unlessDefault(size);
    m_channels.push_back({m_asset.addNode(std::move(shape), node), size});
    m_shapes.push_back({node, *slot});
}

Track::Value Animation::checked(const Eigen::Vector4d &value, int node) const
{
    Track::Value narrow = value.cast<float>();
    // Zero times a number is zero, unless that is not finite.
    if ((narrow * 0).sum() != 0) [[unlikely]] {
        const int frame = m_scene.timing().markedFrames().first + m_frames;
        throw Failure({.cause = QString("at frame %1 its place or size is beyond glTF's numbers").arg(frame),
                       .place = m_scene.node(node).name});
    }
    return narrow;
}

[[gnu::flatten]] void Animation::record(const eval::Frame &frame)
{
    auto channel = m_channels.begin();
    std::size_t bytes = sizeof(float);
    const auto add = [&](const Eigen::Vector4d &value, int node) {
        Track &track = (channel++)->track;
        track.append(checked(value, node));
        bytes += track.numbers().size_bytes();
    };
    for (int node = 0; node < m_scene.nodeCount(); ++node) {
        const Pose pose = m_poses.local(frame, node);
        add(padded(pose.translation), node);
        add(pose.rotation.coeffs(), node);
        add(padded(pose.scale), node);
    }
    for (const Shape &shape : m_shapes)
        add(padded(frame.vector(shape.node, shape.sizeSlot)), shape.node);
    requireRoom(bytes);
    ++m_frames;
}

std::string Animation::closeAndName(Warnings &warnings)
{
    const QString suffix = "-loop";
    QString name = playedClips(m_scene);
    const bool named = name.endsWith(suffix);
    name.chop(named ? suffix.size() : 0);
    // What lies between a loop's marks is no loop, unless it happens to close.
    const bool meant = named && m_scene.timing().markedFrames() == m_scene.timing().allFrames();

    // A cycle may carry its root along and round; the joints below tell whether it has come back to its first pose.
    const auto closesBelowRoot = [&](const Channel &channel) {
        const int parent = channel.node < m_scene.nodeCount() ? m_scene.parentOf(channel.node) : Scene::noNode;
        return parent == Scene::noNode || !scene::isJoint(m_scene.node(parent)) || channel.track.endsAsItStarts();
    };
    if (meant && !std::ranges::all_of(m_channels, closesBelowRoot)) {
        for (Channel &channel : m_channels)
            channel.track.close();
        ++m_frames;
        warnings.push_back({"the loop's last pose is not its first, so one frame is added to close it"});
    }
    const bool closes = std::ranges::any_of(m_channels, &Track::changes, &Channel::track) &&
                        std::ranges::all_of(m_channels, &Track::endsAsItStarts, &Channel::track);
    return (meant || closes ? name + suffix : name).toStdString();
}

void Animation::finish(Warnings &warnings)
{
    tinygltf::Animation animation;
    animation.name = closeAndName(warnings);

    std::vector<float> times(m_frames);
    for (int frame = 0; frame < m_frames; ++frame)
        times[frame] = static_cast<float>(m_scene.timing().timeOf(frame));
    if (std::ranges::adjacent_find(times) != times.end())
        throw Failure({"glTF's numbers cannot tell so many frames apart; export fewer, or at a lower rate"});
    std::vector<float> ends{0};
    if (m_frames > 1)
        ends.push_back(times.back());

    std::size_t numbers = times.size() + ends.size();
    for (const Channel &channel : m_channels)
        numbers += std::max(channel.track.numbers().size(), ends.size() * channel.track.width());
    m_asset.reserve(numbers * sizeof(float));

    // By their number of keys, which is enough to tell the two apart.
    std::map<std::size_t, int> inputs;
    for (const auto &[node, track] : m_channels) {
        if (track.staysAtRest())
            continue;
        const std::vector<float> &keys = track.changes() ? times : ends;
        if (!inputs.contains(keys.size()))
            inputs[keys.size()] = m_asset.addBounded(keys, TINYGLTF_TYPE_SCALAR);
        std::vector<float> held;
        for (std::size_t key = 0; key < ends.size(); ++key)
            held.insert(held.end(), track.first().data(), track.first().data() + track.width());

        tinygltf::AnimationSampler sampler;
        sampler.input = inputs[keys.size()];
        sampler.output = m_asset.addNumbers(track.changes() ? track.numbers() : held,
                                            track.width() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
        tinygltf::AnimationChannel &channel = animation.channels.emplace_back();
        channel.sampler = append(animation.samplers, std::move(sampler));
        channel.target_node = node;
        channel.target_path = nameOf(track.path());
    }
    if (!animation.channels.empty())
        m_asset.model.animations.push_back(std::move(animation));
}

} // namespace marey::io::gltf
