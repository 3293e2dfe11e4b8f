#include "model/eval/Reading.h"

#include "model/eval/Figure.h"
#include "model/eval/Frame.h"
#include "model/motion/repair/Joints.h"
#include "model/scene/SampleLimits.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using motion::repair::Subject;

namespace {

/// Sets the times to read at, and returns how many there are.
int chooseTimes(const Scene &scene, int character, const Figure &figure, Reading &reading)
{
    const Timing &timing = scene.timing();
    const std::vector<Strip> &strips = scene.node(character).strips;
    const double end = timing.timeOf(timing.lastFrame());
    const bool travels = followedPath(scene, character) != Scene::noNode;
    if (const ClipPtr clip = strips.size() == 1 && !travels ? scene.clip(strips[0].clip) : ClipPtr()) {
        const int first = static_cast<int>(std::floor(strips[0].frameAt(*clip, 0)));
        reading.firstSample = first;
        reading.start = strips[0].timeOf(*clip, first);
        reading.fps = clip->fps * strips[0].speed;
        return static_cast<int>(std::ceil(strips[0].frameAt(*clip, end))) - first + 1;
    }
    const Interval times = strips.empty() || travels ? Interval{0, end} : figure.playedTimes();
    const int first = timing.frameAt(std::clamp(times.min, 0.0, end));
    reading.start = timing.timeOf(first);
    reading.fps = timing.fps;
    return std::max(timing.frameAt(std::clamp(times.max, 0.0, end)) - first, 0) + 1;
}

/// Without its scale, and without any reflection.
Quaternion turnOf(const Transform &transform)
{
    Matrix3 axes = transform.linear();
    for (int axis = 0; axis < 3; ++axis)
        axes.col(axis) = directionOr(axes.col(axis), Vector3::Unit(axis));
    return Quaternion(axes.determinant() < 0 ? Matrix3(-axes) : axes).normalized();
}

/// False if the pose is not finite.
bool append(const Figure &figure, const Frame &frame, Subject &subject)
{
    const motion::Skeleton &skeleton = figure.skeleton();
    motion::WorldPose world;
    world.places = figure.worldPose(frame);
    world.turns.resize(skeleton.size());
    motion::LocalPose &pose = subject.take.frames.emplace_back(subject.rig.rest);
    for (int point = 0; point < std::ssize(skeleton); ++point) {
        const int node = figure.nodeOf(point);
        world.turns[point] = turnOf(frame.world(node));
        motion::setInWorld(skeleton, world, point, world.places[point], world.turns[point], pose);
        subject.angles[point].push_back(skeleton[point].isTip ? Vector3::Zero() : frame.vector(node, rotationSlot));
    }
    return std::ranges::all_of(world.places, [](const Vector3 &place) { return std::isfinite(place.squaredNorm()); });
}

/// The subject's frames are the clip's, which has this many.
void setTPosesAside(Reading &reading, int firstSample, int sampleCount)
{
    Subject &subject = reading.subject;
    FrameRange kept = subject.allFrames();
    for (const motion::repair::Fault &fault : motion::repair::findTPoses(subject, {})) {
        if (firstSample + fault.frames.first == 0)
            kept.first = fault.frames.last + 1;
        else if (firstSample + fault.frames.last + 1 == sampleCount)
            kept.last = fault.frames.first - 1;
        else
            continue;
        reading.strayTPoses.push_back(fault);
        reading.strayTPoses.back().frames = {fault.frames.first - kept.first, fault.frames.last - kept.first};
    }
    const auto cut = [&](auto &byFrame) {
        byFrame.erase(byFrame.begin() + kept.last + 1, byFrame.end());
        byFrame.erase(byFrame.begin(), byFrame.begin() + kept.first);
    };
    reading.firstSample = firstSample + kept.first;
    reading.start = reading.timeOf(kept.first);
    cut(reading.stages);
    cut(subject.take.frames);
    std::ranges::for_each(subject.angles, cut);
}

std::vector<motion::repair::Contact> contactsIn(const Reading &reading, const std::vector<scene::Contact> &spans)
{
    std::vector<motion::repair::Contact> contacts;
    std::array<int, 2> ends{-1, -1};
    for (const scene::Contact &span : spans) {
        std::optional<FrameRange> frames = reading.framesAt(span.from, span.to);
        if (!frames || frames->last <= ends[span.side])
            continue;
        frames->first = std::max(frames->first, ends[span.side] + 1);
        ends[span.side] = frames->last;
        contacts.push_back({span.side, *frames});
    }
    return contacts;
}

} // namespace

std::optional<FrameRange> Reading::framesAt(double from, double to) const
{
    const double first = std::max(std::round((from - start) * fps), 0.0);
    const double last = std::min(std::round((to - start) * fps), subject.frameCount() - 1.0);
    return first <= last ? std::optional(FrameRange{static_cast<int>(first), static_cast<int>(last)}) : std::nullopt;
}

Result<Reading> readMotion(const Scene &scene, const Catalog &catalog, const NodeId &id, Progress &progress)
{
    const int character = scene.indexOf(id);
    if (character == Scene::noNode || scene.node(character).type != u"character")
        return Diagnostic{QString("there is no character \"%1\"").arg(id.text())};
    const Figure figure(scene, catalog, character);
    Node node = scene.node(character);
    if (figure.skeleton().empty())
        return Diagnostic{QString("\"%1\" has no joints").arg(node.name)};
    const bool holdsLimits = catalog.kindOf(node).get<bool>(node, "clamp");
    node.values.erase("clamp");
    const CompiledScene compiled(scene.withNode(node), catalog);

    Reading reading;
    Subject &subject = reading.subject;
    const int count = chooseTimes(scene, character, figure, reading);
    if (count * std::ssize(figure.skeleton()) > maxPoses)
        return Diagnostic{QString("\"%1\" has more than %2 poses (joints times frames); split the motion")
                              .arg(node.name, QString::number(maxPoses))};
    subject.rig = figure.rig();
    subject.take.fps = reading.fps;
    subject.angles.resize(figure.skeleton().size());
    Frame frame;
    for (int at = 0; at < count; ++at) {
        if (!progress.report(0.3 * at / count))
            return cancelled();
        frame.evaluate(compiled, reading.timeOf(at));
        reading.stages.emplace_back(frame.world(character).linear());
        if (!append(figure, frame, subject))
            return Diagnostic{QString("\"%1\" has numbers too large to measure").arg(node.name)};
    }
    for (int point = 0; point < std::ssize(figure.skeleton()); ++point) {
        reading.nodes.push_back(figure.nodeOf(point));
        if (holdsLimits)
            subject.limits.push_back(figure.skeleton()[point].isTip ? Link() : frame.link(figure.nodeOf(point)));
        // Angles that are worked out from poses, or come from several clips, have no flips of their own.
        if (!reading.firstSample && (!node.strips.empty() || isWalker(node)))
            motion::repair::unwrap(subject, point, subject.allFrames());
    }
    subject.measure();
    if (reading.firstSample)
        setTPosesAside(reading, *reading.firstSample, scene.clip(node.strips[0].clip)->frameCount);
    if (node.contacts)
        subject.contacts = contactsIn(reading, *node.contacts);
    return reading;
}

} // namespace marey::eval
