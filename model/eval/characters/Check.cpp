#include "model/eval/characters/Check.h"

#include "model/eval/characters/Examination.h"
#include "model/repair/Repair.h"
#include "model/scene/Contacts.h"

namespace marey::eval {

using namespace scene;
using namespace animation::repair;

QString sizeText(double size, FaultUnit unit)
{
    if (unit == FaultUnit::Frames)
        return size == 1 ? QString("1 frame") : QString("%1 frames").arg(size);
    return QString::number(size, 'f', size < 9.95 ? 1 : 0) + (unit == FaultUnit::Degrees ? "°" : " mm");
}

QString Finding::description() const
{
    constexpr std::array wordings{"%1 slides %2",
                                  "%1 is %2 under the floor",
                                  "%1 floats %2 over the floor",
                                  "%1 spikes by %2",
                                  "%1 jitters by %2",
                                  "%1 has an angle that flips by %2",
                                  "%1 is %2 past its limit",
                                  "%1 is frozen for %2",
                                  "%1 snaps to a T-pose for %2",
                                  "%1 jumps %2 where the loop closes"};
    return QString(wordings.at(static_cast<std::size_t>(kind))).arg(jointName, sizeText(size, unit));
}

KindSummary CheckReport::summary(FaultKind kind) const
{
    const auto worst = std::ranges::find(findings, kind, &Finding::kind);
    if (worst != findings.end())
        return {static_cast<int>(std::ranges::count(findings, kind, &Finding::kind)), worst->size, worst->unit};
    if (kind == FaultKind::Frozen || kind == FaultKind::TPose)
        return {.unit = FaultUnit::Frames};
    return {.unit = kind <= FaultKind::Floating ? FaultUnit::Millimetres : FaultUnit::Degrees};
}

Result<CheckReport> check(const Scene &scene, const Context &context, const NodeId &character,
                          const CheckOptions &options, Progress &progress)
{
    Result<Examination> reading = examine(scene, context, character, progress);
    if (!reading)
        return reading.error();
    Inspection seen = inspect(std::move(reading->subject), options, progress);
    if (progress.isCancelled())
        return cancelled();
    seen.faults.insert(seen.faults.begin(), reading->strayTPoses.begin(), reading->strayTPoses.end());

    CheckReport report;
    const Timing &timing = scene.timing();
    const auto sceneFrame = [&](int frame) {
        return std::clamp(timing.frameAt(reading->timeOf(frame)), 0, timing.lastFrame());
    };
    for (const Fault &fault : seen.faults) {
        const Node &joint = reading->nodeOf(fault.bone);
        const FrameRange frames{sceneFrame(fault.frames.first), sceneFrame(fault.frames.last)};
        report.findings.push_back({fault.kind, joint.id, joint.name, frames, fault.size, fault.unit, fault.severity});
    }
    for (const auto &[side, frames] : seen.contacts)
        report.contacts.push_back({side, reading->timeOf(frames.first), reading->timeOf(frames.last)});
    if (const Contacts own = contactsOf(scene, scene.indexOf(character), report.contacts))
        report.contacts = *own;
    return report;
}

} // namespace marey::eval
