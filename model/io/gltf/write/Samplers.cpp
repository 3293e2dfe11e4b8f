#include "model/io/gltf/write/Samplers.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"

#include <set>

namespace marey::io::gltf {

namespace {

/// By node, the paths of its channels.
using Targets = std::map<int, std::set<QString>>;

/// With no keys if the node has no such property.
Channel stillChannel(const Nodes &nodes, int node, const QString &path)
{
    const animation::Pose &still = nodes.still();
    if (const auto weights = std::ranges::find(nodes.weights(), node, &Nodes::Weights::node);
        path == u"weights" && weights != nodes.weights().end())
        return {node, path,
                Eigen::Map<const Eigen::VectorXd>(&still.extras[weights->first], weights->count).cast<float>()};
    if (path == "rotation")
        return {node, path, still.rotations[node].coeffs().cast<float>()};
    if (path != u"scale" && path != u"translation")
        return {node, path};
    return {node, path, (path == "scale" ? still.scales : still.translations)[node].cast<float>()};
}

void addMissing(Animation &animation, const Targets &moved, const Nodes &nodes)
{
    Targets missing = animation.nodes ? Targets() : moved;
    for (const int node : animation.nodes.value_or(std::vector<int>())) {
        if (moved.contains(node))
            missing[node] = moved.at(node);
    }
    for (const Channel &channel : animation.channels)
        missing[channel.node].erase(channel.path);
    for (const auto &[node, paths] : missing) {
        for (const QString &path : paths) {
            if (Channel still = stillChannel(nodes, node, path); still.keys.size() > 0)
                animation.channels.push_back(std::move(still));
        }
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

/// Adds each list of times once.
class Inputs
{
public:
    explicit Inputs(Document &document) : m_document(document) {}

    int operator()(const std::vector<float> &times)
    {
        if (std::ranges::adjacent_find(times) != times.end())
            throw Failure({"glTF's numbers cannot tell so many frames apart; export fewer, or at a lower rate"});
        const auto [known, isNew] = m_accessors.try_emplace(times);
        if (isNew)
            known->second = m_document.addFloats(Eigen::Map<const Eigen::RowVectorXf>(times.data(), std::ssize(times)),
                                                 Use::Other, true);
        return known->second;
    }

private:
    Document &m_document;
    std::map<std::vector<float>, int> m_accessors;
};

/// Gives times to a channel that has a key for each frame, or one for all.
void listTimes(Channel &channel, const std::vector<float> &frameTimes, double fps)
{
    if (channel.changes()) {
        channel.times =
            channel.interpolation == animation::Interpolation::Step ? thinToSteps(channel.keys, fps) : frameTimes;
        return;
    }
    channel.times = frameTimes.size() > 1 ? std::vector{frameTimes.front(), frameTimes.back()} : frameTimes;
    channel.keys = Eigen::MatrixXf(channel.keys.replicate(1, std::ssize(channel.times)));
}

QJsonObject jsonOf(Document &document, const Tree &tree, Animation given)
{
    Eigen::Index frames = given.frameCount;
    for (const Channel &channel : given.channels) {
        if (!channel.keys.allFinite())
            throw Failure({.cause = "its size is beyond glTF's numbers",
                           .place = document["nodes"][tree.indexOf(channel.node)].value(u"name").toString()});
        frames = std::max(frames, channel.times.empty() ? channel.keys.cols() : 0);
    }
    std::vector<float> frameTimes(frames);
    for (int frame = 0; frame < frames; ++frame)
        frameTimes[frame] = static_cast<float>(frame / given.fps);

    constexpr std::array interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
    Inputs inputs(document);
    QJsonArray samplers;
    QJsonArray channels;
    for (Channel &waiting : given.channels) {
        Channel channel = std::move(waiting);
        if (channel.times.empty())
            listTimes(channel, frameTimes, given.fps);
        if (channel.path == u"weights")
            channel.keys.resize(1, channel.keys.size());
        channels.append(
            QJsonObject{{"sampler", samplers.size()},
                        {"target", QJsonObject{{"node", tree.indexOf(channel.node)}, {"path", channel.path}}}});
        samplers.append(
            QJsonObject{{"input", inputs(channel.times)},
                        {"output", document.addFloats(channel.keys)},
                        {"interpolation", interpolations.at(static_cast<std::size_t>(channel.interpolation))}});
    }
    given.rest["samplers"] = samplers;
    given.rest["channels"] = channels;
    return given.rest;
}

} // namespace

void holdStill(std::vector<Animation> &animations, const Nodes &nodes)
{
    // A clip that is all rest pose is still a clip; a timeline in which nothing moves is nothing.
    std::erase_if(animations, [](const Animation &animation) {
        return animation.channels.empty() && !animation.nodes && !animation.original;
    });
    Targets moved;
    for (const Animation &animation : animations) {
        for (const Channel &channel : animation.channels)
            moved[channel.node].insert(channel.path);
    }
    for (Animation &animation : animations) {
        if (!animation.original)
            addMissing(animation, moved, nodes);
    }
    std::erase_if(animations,
                  [](const Animation &animation) { return animation.channels.empty() && !animation.original; });
}

void setAnimations(Document &document, const Tree &tree, std::vector<Animation> animations)
{
    QStringList names;
    qsizetype numbers = 0;
    for (const Animation &animation : animations) {
        names << animation.name;
        numbers += animation.frameCount + 3;
        for (const Channel &channel : animation.channels)
            numbers += channel.keys.size() + channel.keys.rows();
    }
    names = uniqueNames(names, '-');
    document.binary.reserve(document.binary.size() + numbers * qsizetype{sizeof(float)});
    document["animations"].clear();
    for (Animation &animation : animations) {
        QJsonObject json = animation.original ? *animation.original : jsonOf(document, tree, std::move(animation));
        json["name"] = names.takeFirst();
        document.add("animations", std::move(json));
    }
}

} // namespace marey::io::gltf
