#include "model/io/gltf/write/Sparse.h"

#include "model/animation/SampleMotion.h"
#include "model/animation/Smooth.h"

namespace marey::io::gltf {

using namespace scene;
using Eigen::Vector4d;

namespace {

/// Seconds either side of a frame over which its slopes are measured.
constexpr double instant = 1e-5;

Vector4d valueOf(const animation::Motion &motion, const Channel &channel, int frame)
{
    if (channel.path == u"rotation") {
        const Vector4d value = motion.rotations[channel.node][frame].coeffs();
        return value.dot(channel.keys.col(frame).cast<double>()) < 0 ? -value : value;
    }
    return (channel.path == u"scale" ? motion.scales : motion.translations)[channel.node][frame].homogeneous();
}

/// Each key goes as far from the last as the curve between them allows. `around` are just before, at and just after
/// each frame.
void fitKeys(Channel &channel, std::span<const animation::Motion> around, double tolerance)
{
    const double fps = around[1].fps;
    const auto value = [&](int frame) { return valueOf(around[1], channel, frame); };
    const auto slopeIn = [&](int frame) {
        return Vector4d((value(frame) - valueOf(around[0], channel, frame)) / instant);
    };
    const auto slopeOut = [&](int frame) {
        return Vector4d((valueOf(around[2], channel, frame) - value(frame)) / instant);
    };
    const auto fits = [&](int from, int to) {
        const double seconds = (to - from) / fps;
        const std::array<Vector4d, 4> ends{value(from), seconds * slopeOut(from), value(to), seconds * slopeIn(to)};
        for (int frame = from + 1; frame < to; ++frame) {
            const Vector4d at =
                animation::hermite(ends[0], ends[1], ends[2], ends[3], (frame - from) / (fps * seconds));
            if (!(((channel.path == u"rotation" ? at.normalized() : at) - value(frame)).norm() <= tolerance))
                return false;
        }
        return true;
    };
    const int last = around[1].frameCount - 1;
    std::vector<int> frames{0};
    while (frames.back() < last) {
        int reach = 1;
        for (int next = 2; frames.back() + reach < last && fits(frames.back(), std::min(frames.back() + next, last));
             next += 1 + next / 16)
            reach = next;
        frames.push_back(std::min(frames.back() + reach, last));
    }
    // A cubic key takes the room of three.
    if (3 * std::ssize(frames) > 2 * last)
        return;
    Eigen::MatrixXf keys(channel.keys.rows(), 3 * frames.size());
    for (Eigen::Index column = 0; const int frame : frames) {
        for (const Vector4d &part : {slopeIn(frame), value(frame), slopeOut(frame)})
            keys.col(column++) = part.head(keys.rows()).cast<float>();
        channel.times.push_back(static_cast<float>(frame / fps));
    }
    channel.keys = std::move(keys);
    channel.interpolation = animation::Interpolation::Cubic;
}

} // namespace

void keepSparse(Animation &timeline, const eval::CompiledScene &compiled, const Nodes &nodes, Progress &progress)
{
    const Scene &scene = compiled.scene();
    const auto isReduced = [&](const Channel &channel) {
        const int character = channel.node < scene.nodeCount() ? characterOf(scene, channel.node) : Scene::noNode;
        return character != Scene::noNode && scene.node(character).strips.empty() &&
               !reducedClipName(scene.node(character)).isEmpty() && channel.changes() &&
               channel.keys.cols() == timeline.frameCount && channel.path != u"weights" &&
               channel.interpolation == animation::Interpolation::Linear;
    };
    if (std::ranges::none_of(timeline.channels, isReduced))
        return;
    std::vector<animation::Motion> around;
    const eval::EvaluatedPose source = nodes.source(compiled);
    for (const double origin : {-instant, 0.0, instant}) {
        Result<animation::Motion> motion =
            sampleMotion(source, {scene.timing().markedFrames(), timeline.fps, origin}, progress);
        if (!motion)
            return;
        around.push_back(*std::move(motion));
    }
    for (Channel &channel : timeline.channels) {
        if (!isReduced(channel))
            continue;
        const double scale = source.frame().parentWorld(channel.node).linear().colwise().norm().maxCoeff();
        fitKeys(channel, around,
                channel.path == u"rotation" ? kinematics::toRadians(0.01) / 2
                : channel.path == u"scale"  ? 1e-5
                                            : 1e-5 / scale);
    }
}

} // namespace marey::io::gltf
