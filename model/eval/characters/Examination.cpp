#include "model/eval/characters/Examination.h"

#include "model/animation/SampleMotion.h"
#include "model/base/SampleLimits.h"
#include "model/contacts/Stances.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/eval/characters/Isolate.h"
#include "model/repair/Joints.h"
#include "model/scene/Contacts.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;
using animation::repair::Subject;

namespace {

/// Sets the times to read at, and returns how many there are.
int chooseTimes(const Scene &scene, int character, const Binding &binding, Examination &reading)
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
    const Interval times = strips.empty() || travels ? Interval{0, end} : binding.playedTimes();
    const int first = timing.frameAt(std::clamp(times.min, 0.0, end));
    reading.start = timing.timeOf(first);
    reading.fps = timing.fps;
    return std::max(timing.frameAt(std::clamp(times.max, 0.0, end)) - first, 0) + 1;
}

/// The subject's frames are the clip's, which has this many.
void setTPosesAside(Examination &reading, int firstSample, int sampleCount)
{
    Subject &subject = reading.subject;
    FrameRange kept = subject.allFrames();
    for (const animation::repair::Fault &fault : animation::repair::findTPoses(subject, {})) {
        if (firstSample + fault.frames.first == 0)
            kept.first = fault.frames.last + 1;
        else if (firstSample + fault.frames.last + 1 == sampleCount)
            kept.last = fault.frames.first - 1;
        else
            continue;
        reading.strayTPoses.push_back(fault);
        reading.strayTPoses.back().frames = {fault.frames.first - kept.first, fault.frames.last - kept.first};
    }
    reading.firstSample = firstSample + kept.first;
    reading.start = reading.timeOf(kept.first);
    subject.motion.crop(kept.first, kept.count());
}

std::vector<animation::Stance> contactsIn(const Examination &reading, const std::vector<scene::Contact> &spans)
{
    std::vector<animation::Stance> contacts;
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

int Examination::sceneFrame(int frame) const
{
    const Timing &timing = compiled->scene().timing();
    return std::clamp(timing.frameAt(timeOf(frame)), 0, timing.lastFrame());
}

std::vector<Contact> Examination::contactsOf(const std::vector<animation::Stance> &stances) const
{
    std::vector<Contact> contacts;
    contacts.reserve(stances.size());
    for (const auto &[side, frames] : stances)
        contacts.push_back({side, timeOf(frames.first), timeOf(frames.last)});
    return contacts;
}

std::optional<FrameRange> Examination::framesAt(double from, double to) const
{
    const double first = std::max(std::round((from - start) * fps), 0.0);
    const double last = std::min(std::round((to - start) * fps), subject.frameCount() - 1.0);
    return first <= last ? std::optional(FrameRange{static_cast<int>(first), static_cast<int>(last)}) : std::nullopt;
}

Result<Examination> examine(const Scene &whole, const Context &context, const NodeId &id, Progress &progress)
{
    if (!whole.find(id) || !isCharacter(*whole.find(id)))
        return Diagnostic{QString("there is no character \"%1\"").arg(id.text())};
    Node node = *whole.find(id);
    const bool holdsLimits = context.catalog().kindOf(node).get<bool>(node, "clamp");
    node.values.erase("clamp");
    const Scene scene = isolated(whole, context, whole.indexOf(id)).withNode(node);
    const int character = scene.indexOf(id);
    const Binding binding(scene, context, character, Binding::Nodes::Joints);
    const animation::Skeleton &skeleton = binding.skeleton();
    if (skeleton.empty())
        return Diagnostic{QString("\"%1\" has no joints").arg(node.name)};

    Examination reading{.compiled = std::make_shared<const CompiledScene>(scene, context)};
    Subject &subject = reading.subject;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const int index = reading.nodes.emplace_back(binding.nodeOf(bone));
        subject.isCarried.push_back(!isJoint(scene.node(scene.parentOf(index))));
    }
    const EvaluatedPose source(*reading.compiled, binding);
    const int count = chooseTimes(scene, character, binding, reading);
    Result<animation::Motion> motion =
        sampleMotion(source, {{0, count - 1}, reading.fps, reading.start}, progress, 0.3);
    if (!motion)
        return motion.error();
    subject.skeleton = skeleton;
    subject.motion = *std::move(motion);

    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (holdsLimits)
            subject.limits.push_back(skeleton[bone].isTip() ? Link() : source.frame().link(reading.nodes[bone]));
        // Angles that are worked out from rotations, or come from several clips, have no flips of their own.
        const auto isQuaternion = [](const CapturedJoint::Take &take) {
            return take.rotation && take.rotation->type == animation::Track::Type::Quaternion;
        };
        if ((!reading.firstSample && (!node.strips.empty() || movesWithoutStrips(node))) ||
            std::ranges::any_of(reading.compiled->node(reading.nodes[bone]).capture.takes(), isQuaternion))
            animation::repair::unwrap(subject, bone, subject.allFrames());
    }
    subject.measure();
    if (reading.firstSample)
        setTPosesAside(reading, *reading.firstSample, scene.clip(node.strips[0].clip)->frameCount);
    if (contactsOf(scene, character) && skeleton.humanoid.hasLegs()) {
        // Some of its clips may have none of their own.
        const Contacts detected = reading.contactsOf(detectStances(animation::BodyTracks(skeleton, subject.motion)));
        subject.stances = contactsIn(reading, *contactsOf(scene, character, detected));
    }
    return reading;
}

} // namespace marey::eval
