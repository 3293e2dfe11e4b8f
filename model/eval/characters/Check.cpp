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
    if (times > 1)
        return QString("angles flip %1 times, most often in %2; no pose changes").arg(times).arg(jointName);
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
    return {.unit = isOfFeet(kind) ? FaultUnit::Millimetres : FaultUnit::Degrees};
}

int CheckReport::centimetresNeeded(double allowed) const
{
    const double most = findings.empty() ? 0 : std::ranges::max(findings, {}, &Finding::move).move;
    // With room for what else moves the same joints, in fives.
    return most > allowed ? 5 * static_cast<int>(std::ceil(std::min(most, 1e4) * 125 / 5)) : 0;
}

QStringList RepairEffect::descriptions() const
{
    const auto length = [](double millimetres) { return sizeText(std::abs(millimetres), FaultUnit::Millimetres); };
    QStringList parts;
    if (replacedFrames > 0)
        parts << "replaced glitches in " + sizeText(replacedFrames, FaultUnit::Frames);
    const QString otherwise = replacedFrames > 0 ? "otherwise " : "";
    parts << otherwise + (joint.isEmpty() ? QString("kept every pose")
                                          : QString("moved a joint by up to %1 (%2, frame %3)")
                                                .arg(length(moved), jointName, QString::number(frame)));
    if (tilt >= 0.05)
        parts << "tilted the take by " + sizeText(tilt, FaultUnit::Degrees);
    if (std::abs(shift) >= 0.05)
        parts << QString("%1 the take by %2").arg(shift > 0 ? "raised" : "lowered", length(shift));
    if (shortening > 0)
        parts << "shortened the travel by " + length(shortening);
    if (droppedFrames > 0)
        parts << "dropped " + sizeText(droppedFrames, FaultUnit::Frames);
    return parts;
}

Result<CheckReport> check(const Scene &scene, const Context &context, const NodeId &character,
                          const CheckOptions &options, Progress &progress)
{
    Result<Examination> reading = examine(scene, context, character, progress);
    if (!reading)
        return reading.error();
    const bool hasLegs = reading->subject.skeleton.humanoid.hasLegs();
    Inspection seen = inspect(std::move(reading->subject), options, progress);
    if (progress.isCancelled())
        return cancelled();
    seen.faults.insert(seen.faults.begin(), reading->strayTPoses.begin(), reading->strayTPoses.end());

    CheckReport report{.lacksLegs = !hasLegs, .ramp = seen.ramp};
    const auto inScene = [&](FrameRange frames) {
        return FrameRange{reading->sceneFrame(frames.first), reading->sceneFrame(frames.last)};
    };
    for (const Fault &fault : seen.faults) {
        const Node &joint = reading->nodeOf(fault.bone);
        report.findings.push_back({fault.kind, joint.id, joint.name, inScene(fault.frames), fault.size, fault.unit,
                                   fault.severity, fault.move, fault.times});
    }
    for (std::size_t at = 0; at < seen.stances.size(); ++at) {
        const auto [side, frames] = seen.stances[at];
        report.touches.push_back({side == 0 ? "left foot" : "right foot", inScene(frames), 1000 * seen.heights[at]});
    }
    for (const animation::Support &support : seen.supports)
        report.touches.push_back({support.name(), inScene(support.frames), 1000 * support.height});
    std::ranges::stable_sort(report.touches, {}, [](const Touch &touch) { return touch.frames.first; });

    report.contacts = reading->contactsOf(seen.stances);
    if (const Contacts own = contactsOf(scene, scene.indexOf(character), report.contacts))
        report.contacts = *own;
    return report;
}

} // namespace marey::eval
