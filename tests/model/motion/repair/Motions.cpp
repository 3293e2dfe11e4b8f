#include "tests/model/motion/repair/Motions.h"

#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "tests/support/Scenes.h"

namespace marey::test {

using namespace scene;
using eval::Finding;

namespace {

double meanOf(const Poses &poses, int margin, const std::function<double(int, int)> &value)
{
    double sum = 0;
    for (int frame = margin; frame + margin < std::ssize(poses); ++frame) {
        for (int point = 0; point < std::ssize(poses[0]); ++point)
            sum += value(frame, point);
    }
    return sum / static_cast<double>((std::ssize(poses) - margin - margin) * std::ssize(poses[0]));
}

} // namespace

Scene load(const QString &path, const io::ReadOptions &options)
{
    Progress progress;
    return *io::readScene(path, catalog(), options, progress);
}

Scene fromBvh(const QByteArray &text, double unit)
{
    const QTemporaryDir folder;
    return load(writeFile(folder.filePath("clip.bvh"), text), {.unit = unit});
}

Scene made(const SmplClip &clip)
{
    return fromBvh(clip.bvh());
}

Scene throughFile(const Scene &scene, const QString &extension)
{
    const QTemporaryDir folder;
    Progress progress;
    const QString path = folder.filePath("clip." + extension);
    return io::writeScene(scene, catalog(), path, progress) ? load(path) : Scene();
}

NodeId idOf(const Scene &scene)
{
    return scene.node(0).id;
}

eval::CheckReport checked(const Scene &scene, const eval::CheckOptions &options)
{
    Progress progress;
    return *eval::check(scene, catalog(), idOf(scene), options, progress);
}

QString faultsOf(const Scene &scene, const eval::CheckOptions &options)
{
    QStringList lines;
    for (const Finding &finding : checked(scene, options).findings)
        lines << QString("%1 at %2-%3").arg(finding.description()).arg(finding.frames.first).arg(finding.frames.last);
    return lines.join("; ");
}

Scene fixed(const Scene &scene, const edit::RepairScope &scope, const eval::CheckOptions &options)
{
    Progress progress;
    return edit::repair(scene, catalog(), idOf(scene), scope, options, progress)->scene;
}

Poses posesOf(const Scene &scene)
{
    const eval::Binding figure(scene, catalog(), 0);
    const eval::CompiledScene compiled(scene, catalog());
    Poses poses(scene.timing().allFrames().count());
    eval::Frame frame;
    for (int at = 0; at < std::ssize(poses); ++at) {
        frame.evaluate(compiled, scene.timing().timeOf(at));
        poses[at] = figure.worldPositions(frame);
    }
    return poses;
}

double meanDistance(const Poses &a, const Poses &b)
{
    return meanOf(a, 0, [&](int frame, int point) { return (a[frame][point] - b[frame][point]).norm(); });
}

double meanAcceleration(const Poses &poses)
{
    return meanOf(poses, 1, [&](int frame, int point) {
        return (poses[frame - 1][point] - 2 * poses[frame][point] + poses[frame + 1][point]).norm();
    });
}

Footing::Footing(const Scene &scene, std::optional<int> side)
{
    const eval::Binding figure(scene, catalog(), 0);
    const Poses poses = posesOf(scene);
    lowest.assign(poses.size(), 1e9);
    slowest.assign(poses.size() - 1, 1e9);
    for (int point = 0; point < std::ssize(poses[0]); ++point) {
        const auto isOn = [&](int leg) {
            return animation::isWithin(figure.skeleton(), point, figure.humanoid().legs[leg].end);
        };
        for (std::size_t at = 0; at < poses.size() && (isOn(side.value_or(0)) || isOn(side.value_or(1))); ++at) {
            lowest[at] = std::min(lowest[at], poses[at][point].y());
            if (at > 0)
                slowest[at - 1] =
                    std::min(slowest[at - 1],
                             animation::onGround(poses[at][point] - poses[at - 1][point]).norm() * scene.timing().fps);
        }
    }
}

Scene changed(const Scene &scene, const QString &joint, const QString &channel, const Change &change)
{
    Clip clip = *scene.clips().front();
    for (auto &[key, track] : clip.tracks) {
        for (const auto &[name, samples] : test::samplesOf(track)) {
            std::vector<double> values = *samples;
            if ((joint.isEmpty() || key == joint) && name.startsWith(channel))
                change(values);
            track[name] = std::move(values);
        }
    }
    return scene.withClip(std::move(clip));
}

Change adding(FrameRange frames, const std::function<double(int)> &amount)
{
    return [=](std::vector<double> &samples) {
        for (int frame = frames.first; frame <= frames.last && frame < std::ssize(samples); ++frame)
            samples[frame] += amount(frame);
    };
}

QString capture(const QString &name)
{
    return testDataPath((name.endsWith(".bvh") ? "mocap/bvh/" : "mocap/acclaim/") + name);
}

} // namespace marey::test
