#include "model/io/gltf/Samplers.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"

#include <set>

namespace marey::io::gltf {

namespace {

/// By node, the paths of its channels.
using Targets = std::map<int, std::set<std::string>>;

Channel stillChannel(const animation::Pose &still, int node, const std::string &path)
{
    if (path == "rotation")
        return {node, path, still.rotations[node].coeffs().cast<float>()};
    return {node, path, (path == "scale" ? still.scales : still.translations)[node].cast<float>()};
}

void holdStill(Animation &animation, const Targets &moved, const animation::Pose &still)
{
    Targets missing = animation.nodes ? Targets() : moved;
    for (const int node : animation.nodes.value_or(std::vector<int>())) {
        if (moved.contains(node))
            missing[node] = moved.at(node);
    }
    for (const Channel &channel : animation.channels)
        missing[channel.node].erase(channel.path);
    for (const auto &[node, paths] : missing) {
        for (const std::string &path : paths)
            animation.channels.push_back(stillChannel(still, node, path));
    }
    std::ranges::stable_sort(animation.channels, {}, &Channel::node);
}

/// Keeps the first key, the last and those that step, and gives their times. None is rounded up, which would make its
/// step a frame late.
std::vector<float> thinToSteps(Eigen::MatrixXf &keys, double fps)
{
    std::vector<int> frames;
    std::vector<float> times;
    for (int frame = 0; frame < keys.cols(); ++frame) {
        if (frame > 0 && frame + 1 < keys.cols() && keys.col(frame) == keys.col(frame - 1))
            continue;
        const auto time = static_cast<float>(frame / fps);
        frames.push_back(frame);
        times.push_back(time > frame / fps ? std::nextafter(time, 0.0F) : time);
    }
    keys = Eigen::MatrixXf(keys(Eigen::all, frames));
    return times;
}

int addTimes(Asset &asset, const std::vector<float> &times)
{
    if (std::ranges::adjacent_find(times) != times.end())
        throw Failure({"glTF's numbers cannot tell so many frames apart; export fewer, or at a lower rate"});
    return asset.addBounded(times, TINYGLTF_TYPE_SCALAR);
}

void addAnimation(Asset &asset, Animation given)
{
    Eigen::Index frames = given.frameCount;
    for (const Channel &channel : given.channels) {
        if (!channel.keys.allFinite())
            throw Failure({.cause = "its size is beyond glTF's numbers",
                           .place = QString::fromStdString(asset.model.nodes[channel.node].name)});
        frames = std::max(frames, channel.keys.cols());
    }
    std::vector<float> times(frames);
    for (int frame = 0; frame < frames; ++frame)
        times[frame] = static_cast<float>(frame / given.fps);
    const std::vector<float> ends = frames > 1 ? std::vector{times.front(), times.back()} : times;

    tinygltf::Animation animation;
    animation.name = given.name.toStdString();
    // By their number of keys, which is enough to tell the two apart.
    std::map<std::size_t, int> inputs;
    for (Channel &channel : given.channels) {
        const std::vector<float> &input = channel.changes() ? times : ends;
        Eigen::MatrixXf keys =
            channel.changes() ? std::move(channel.keys) : Eigen::MatrixXf(channel.keys.replicate(1, std::ssize(ends)));
        tinygltf::AnimationSampler sampler;
        if (channel.isStepped) {
            sampler.interpolation = "STEP";
            sampler.input = addTimes(asset, thinToSteps(keys, given.fps));
        } else {
            if (!inputs.contains(input.size()))
                inputs[input.size()] = addTimes(asset, input);
            sampler.input = inputs[input.size()];
        }
        sampler.output = asset.addNumbers(std::span(keys.data(), keys.size()),
                                          keys.rows() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
        tinygltf::AnimationChannel &added = animation.channels.emplace_back();
        added.sampler = append(animation.samplers, std::move(sampler));
        added.target_node = channel.node;
        added.target_path = channel.path;
    }
    asset.model.animations.push_back(std::move(animation));
}

} // namespace

void addAnimations(Asset &asset, const animation::Pose &still, std::vector<Animation> animations)
{
    // A clip that is all rest pose is still a clip; a timeline in which nothing moves is nothing.
    std::erase_if(animations,
                  [](const Animation &animation) { return animation.channels.empty() && !animation.nodes; });
    Targets moved;
    QStringList names;
    for (const Animation &animation : animations) {
        names << animation.name;
        for (const Channel &channel : animation.channels)
            moved[channel.node].insert(channel.path);
    }
    names = uniqueNames(names, '-');
    std::size_t numbers = 0;
    for (Animation &animation : animations) {
        animation.name = names.takeFirst();
        holdStill(animation, moved, still);
        numbers += animation.frameCount + 3;
        for (const Channel &channel : animation.channels)
            numbers += channel.keys.size() + channel.keys.rows();
    }
    asset.reserve(numbers * sizeof(float));
    for (Animation &animation : animations) {
        if (!animation.channels.empty())
            addAnimation(asset, std::move(animation));
    }
}

} // namespace marey::io::gltf
