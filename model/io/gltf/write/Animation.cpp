#include "model/io/gltf/write/Animation.h"

#include "model/scene/Capture.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

/// What rounding leaves in a value that does not change.
constexpr float noise = 1e-7F;
/// A seam that nobody sees: a tenth of a millimetre, or a hundredth of a degree.
constexpr float seam = 1e-4F;

bool endsAsItStarts(const Channel &channel)
{
    const Eigen::MatrixXf &keys = channel.keys;
    return (keys.col(0) - keys.rightCols(1)).isZero(seam) ||
           (channel.path == "rotation" && (keys.col(0) + keys.rightCols(1)).isZero(seam));
}

/// Adds a frame that is the first again. On an axis along which the node travels, it goes on at its mean speed.
void closeLoop(Channel &channel)
{
    if (!channel.changes())
        return;
    Eigen::MatrixXf &keys = channel.keys;
    const Eigen::Index last = keys.cols() - 1;
    const bool isTurnedOver = channel.path == "rotation" && keys.col(0).dot(keys.col(last)) < 0;
    keys.conservativeResize(Eigen::NoChange, last + 2);
    keys.col(last + 1) = (isTurnedOver ? -1.0F : 1.0F) * keys.col(0);
    for (int axis = 0; channel.path == "translation" && axis < 3; ++axis) {
        auto values = keys.row(axis);
        const float travel = values[last] - values[0];
        if (std::abs(travel) > 3 * (values.segment(1, last) - values.head(last)).cwiseAbs().maxCoeff())
            values[last + 1] = values[last] + travel / static_cast<float>(last);
    }
}

/// Whether step curves account for every change in the channel, so that no clip, path or IK moves it as well.
bool onlySteps(const Scene &scene, const Channel &channel)
{
    if (!channel.changes() || channel.node >= scene.nodeCount())
        return false;
    std::vector<CurvePtr> curves;
    for (const auto &[name, curve] : scene.node(channel.node).curves) {
        if (curve->muted)
            continue;
        if (channel.path == u"scale" && name == u"visible")
            curves.emplace_back(Curve{"step", curve->keys, curve->extension});
        else if (name.startsWith(channel.path == u"weights" ? morphKey({}) : channel.path))
            curves.push_back(curve);
    }
    const auto isStep = [](const CurvePtr &curve) {
        const auto steps = [](const Key &key) { return key.leaves == Leaving::Stepped; };
        return !curve->keys.empty() &&
               (curve->type == u"step" || std::all_of(curve->keys.begin(), curve->keys.end() - 1, steps));
    };
    if (curves.empty() || !std::ranges::all_of(curves, isStep))
        return false;
    const Timing &timing = scene.timing();
    for (int frame = 1; frame < channel.keys.cols(); ++frame) {
        const double now = timing.timeOf(timing.markedFrames().first + frame);
        const auto mayStep = [&](const CurvePtr &curve) {
            const auto next = std::ranges::lower_bound(curve->keys, now - 1 / timing.fps - sameTime, {}, &Key::time);
            const bool isBeyond = next == curve->keys.end() || now < curve->keys.front().time;
            return isBeyond ? curve->extension != Extension::Hold : next->time <= now + sameTime;
        };
        if (channel.keys.col(frame) != channel.keys.col(frame - 1) && std::ranges::none_of(curves, mayStep))
            return false;
    }
    return true;
}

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

void addWeights(std::vector<Channel> &channels, const animation::Motion &motion, const Nodes &nodes)
{
    for (const auto &[node, first, count] : nodes.weights()) {
        const auto all = std::span(motion.extras).subspan(first, count);
        const bool changes = std::ranges::any_of(all, [](const auto &series) { return series.stored().size() > 1; });
        Eigen::MatrixXf keys(count, changes ? motion.frameCount : 1);
        for (Eigen::Index at = 0; at < keys.size(); ++at)
            keys(at) = static_cast<float>(all[at % count][static_cast<int>(at / count)]);
        if (changes || keys != Eigen::Map<const Eigen::MatrixXd>(&nodes.still().extras[first], count, 1).cast<float>())
            channels.push_back({node, "weights", std::move(keys)});
    }
}

QString playedClips(const Scene &scene)
{
    QStringList names;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        for (const PlayedClip &played : clipsPlayedBy(scene, index))
            names << played.clip->name;
        if (scene.node(index).strips.empty() && motionSourceOf(scene.node(index)).isEmpty())
            names << reducedClipName(scene.node(index));
    }
    names.removeDuplicates();
    names.removeAll(QString());
    return names.isEmpty() ? "animation" : names.join('+');
}

/// Whether the node is a character's hips, or any other of its nodes that those do not carry.
bool isOutsideHips(const Scene &scene, int node)
{
    const int character = characterOf(scene, node);
    for (const int joint : character == Scene::noNode ? std::vector<int>() : jointsOf(scene, character)) {
        if (const auto part = scene.node(joint).values.find("part");
            part != scene.node(joint).values.end() && part->second == Value(QString("hips")))
            return node <= joint || node >= scene.subtreeEnd(joint);
    }
    return false;
}

/// Gives the animation's name, and adds a frame to a loop that lacks its last.
QString closeAndName(const Scene &scene, std::vector<Channel> &channels, Warnings &warnings)
{
    QString name = playedClips(scene);
    const bool named = name.endsWith(loopSuffix);
    name.chop(named ? loopSuffix.size() : 0);
    // What lies between a loop's marks is no loop, unless it happens to close.
    const bool meant = named && scene.timing().markedFrames() == scene.timing().allFrames();
    // A cycle may carry its root along and round; the joints below tell whether it has come back to its first pose.
    const auto closesBelowRoot = [&](const Channel &channel) {
        const int parent = channel.node < scene.nodeCount() ? scene.parentOf(channel.node) : Scene::noNode;
        return parent == Scene::noNode || !scene::isJoint(scene.node(parent)) || endsAsItStarts(channel) ||
               isOutsideHips(scene, channel.node);
    };
    if (meant && !std::ranges::all_of(channels, closesBelowRoot)) {
        std::ranges::for_each(channels, closeLoop);
        warnings.push_back({"the loop's last pose is not its first, so one frame is added to close it"});
    }
    // A model's clips keep the names that its game knows them by.
    const auto isModel = [](const NodePtr &node) { return isCharacter(*node) && node->origin; };
    const bool closes = std::ranges::none_of(scene.nodes(), isModel) &&
                        std::ranges::any_of(channels, &Channel::changes) &&
                        std::ranges::all_of(channels, endsAsItStarts);
    return meant || closes ? name + loopSuffix : name;
}

} // namespace

Animation animationOf(const Scene &scene, const Nodes &nodes, animation::Motion motion, Warnings &warnings)
{
    const animation::Pose &still = nodes.still();
    Animation made{.fps = scene.timing().fps, .frameCount = motion.frameCount};
    addChannels(made.channels, "translation", motion.translations, still.translations);
    addChannels(made.channels, "rotation", motion.rotations, still.rotations);
    addChannels(made.channels, "scale", motion.scales, still.scales);
    addWeights(made.channels, motion, nodes);
    for (Channel &channel : made.channels) {
        if (onlySteps(scene, channel))
            channel.interpolation = animation::Interpolation::Step;
    }
    made.name = closeAndName(scene, made.channels, warnings);
    return made;
}

} // namespace marey::io::gltf
