#include "model/io/gltf/Animation.h"

#include "model/io/Failure.h"
#include "model/scene/Capture.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

/// What rounding leaves in a value that does not change.
constexpr float noise = 1e-7F;
/// A seam that nobody sees: a tenth of a millimetre, or a hundredth of a degree.
constexpr float seam = 1e-4F;

/// One property of one node, as it goes into an accessor.
struct Channel {
    bool changes() const { return keys.cols() > 1; }

    bool endsAsItStarts() const
    {
        return (keys.col(0) - keys.rightCols(1)).isZero(seam) ||
               (path == "rotation" && (keys.col(0) + keys.rightCols(1)).isZero(seam));
    }

    /// Adds a frame that is the first again. On an axis along which the node travels, it goes on at its mean speed.
    void close()
    {
        if (!changes())
            return;
        const Eigen::Index last = keys.cols() - 1;
        const bool isTurnedOver = path == "rotation" && keys.col(0).dot(keys.col(last)) < 0;
        keys.conservativeResize(Eigen::NoChange, last + 2);
        keys.col(last + 1) = (isTurnedOver ? -1.0F : 1.0F) * keys.col(0);
        for (int axis = 0; path == "translation" && axis < 3; ++axis) {
            auto values = keys.row(axis);
            const float travel = values[last] - values[0];
            if (std::abs(travel) > 3 * (values.segment(1, last) - values.head(last)).cwiseAbs().maxCoeff())
                values[last + 1] = values[last] + travel / static_cast<float>(last);
        }
    }

    int node = 0;
    std::string path;
    /// A column for each frame, or one for all.
    Eigen::MatrixXf keys;
};

Eigen::Vector3f narrowed(const kinematics::Vector3 &value, kinematics::Vector3 & /*before*/)
{
    return value.cast<float>();
}

Eigen::Vector4f narrowed(const kinematics::Quaternion &value, kinematics::Quaternion &before)
{
    before.coeffs() = value.dot(before) < 0 ? Eigen::Vector4d(-value.coeffs()) : value.coeffs();
    return before.coeffs().cast<float>();
}

/// Adds those that leave their still values, and uses up the series. A rotation runs on from the frame before.
template <typename T>
void addChannels(std::vector<Channel> &channels, const char *path, std::vector<animation::Series<T>> &all,
                 const std::vector<T> &still)
{
    for (int node = 0; node < std::ssize(all); ++node) {
        const animation::Series<T> series = std::move(all[node]);
        T before = still[node];
        const auto rest = narrowed(still[node], before);
        Eigen::MatrixXf keys(rest.size(), series.stored().size());
        for (int frame = 0; frame < keys.cols(); ++frame)
            Eigen::Map<std::remove_const_t<decltype(rest)>>(keys.col(frame).data()) = narrowed(series[frame], before);
        if ((keys.colwise() - keys.col(0)).isZero(noise))
            keys.conservativeResize(Eigen::NoChange, 1);
        if (keys.cols() > 1 || !(keys - rest).isZero(noise))
            channels.push_back({node, path, std::move(keys)});
    }
}

QString playedClips(const Scene &scene)
{
    QStringList names;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        for (const PlayedClip &played : clipsPlayedBy(scene, index))
            names << played.clip->name;
    }
    names.removeDuplicates();
    names.removeAll(QString());
    return names.isEmpty() ? "animation" : names.join('+');
}

/// Gives the animation's name, and adds a frame to a loop that lacks its last.
QString closeAndName(const Scene &scene, std::vector<Channel> &channels, Warnings &warnings)
{
    const QString suffix = "-loop";
    QString name = playedClips(scene);
    const bool named = name.endsWith(suffix);
    name.chop(named ? suffix.size() : 0);
    // What lies between a loop's marks is no loop, unless it happens to close.
    const bool meant = named && scene.timing().markedFrames() == scene.timing().allFrames();
    // A cycle may carry its root along and round; the joints below tell whether it has come back to its first pose.
    const auto closesBelowRoot = [&](const Channel &channel) {
        const int parent = channel.node < scene.nodeCount() ? scene.parentOf(channel.node) : Scene::noNode;
        return parent == Scene::noNode || !scene::isJoint(scene.node(parent)) || channel.endsAsItStarts();
    };
    if (meant && !std::ranges::all_of(channels, closesBelowRoot)) {
        std::ranges::for_each(channels, &Channel::close);
        warnings.push_back({"the loop's last pose is not its first, so one frame is added to close it"});
    }
    const bool closes =
        std::ranges::any_of(channels, &Channel::changes) && std::ranges::all_of(channels, &Channel::endsAsItStarts);
    return meant || closes ? name + suffix : name;
}

} // namespace

void addAnimation(Asset &asset, const Scene &scene, const animation::Pose &still, animation::Motion motion,
                  Warnings &warnings)
{
    std::vector<Channel> channels;
    addChannels(channels, "translation", motion.translations, still.translations);
    addChannels(channels, "rotation", motion.rotations, still.rotations);
    addChannels(channels, "scale", motion.scales, still.scales);
    std::ranges::stable_sort(channels, {}, &Channel::node);
    tinygltf::Animation animation;
    animation.name = closeAndName(scene, channels, warnings).toStdString();

    Eigen::Index frames = motion.frameCount;
    std::size_t numbers = 0;
    for (const Channel &channel : channels) {
        if (!channel.keys.allFinite())
            throw Failure({.cause = "its size is beyond glTF's numbers",
                           .place = QString::fromStdString(asset.model.nodes[channel.node].name)});
        frames = std::max(frames, channel.keys.cols());
        numbers += channel.keys.size() + channel.keys.rows();
    }
    std::vector<float> times(frames);
    for (int frame = 0; frame < frames; ++frame)
        times[frame] = static_cast<float>(scene.timing().timeOf(frame));
    if (std::ranges::adjacent_find(times) != times.end())
        throw Failure({"glTF's numbers cannot tell so many frames apart; export fewer, or at a lower rate"});
    const std::vector<float> ends = frames > 1 ? std::vector{times.front(), times.back()} : times;
    asset.reserve((numbers + times.size() + ends.size()) * sizeof(float));

    // By their number of keys, which is enough to tell the two apart.
    std::map<std::size_t, int> inputs;
    for (Channel &channel : channels) {
        const std::vector<float> &input = channel.changes() ? times : ends;
        if (!inputs.contains(input.size()))
            inputs[input.size()] = asset.addBounded(input, TINYGLTF_TYPE_SCALAR);
        const Eigen::MatrixXf keys =
            channel.changes() ? std::move(channel.keys) : Eigen::MatrixXf(channel.keys.replicate(1, std::ssize(ends)));
        tinygltf::AnimationSampler sampler;
        sampler.input = inputs[input.size()];
        sampler.output = asset.addNumbers(std::span(keys.data(), keys.size()),
                                          keys.rows() == 4 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
        tinygltf::AnimationChannel &added = animation.channels.emplace_back();
        added.sampler = append(animation.samplers, std::move(sampler));
        added.target_node = channel.node;
        added.target_path = channel.path;
    }
    if (!channels.empty())
        asset.model.animations.push_back(std::move(animation));
}

} // namespace marey::io::gltf
