#include "model/animation/Smooth.h"
#include "model/contacts/Slip.h"
#include "model/repair/feet/Feet.h"

namespace marey::animation::repair {

namespace {

/// An adult's metres. The joint of the toes lies inside the foot, and comes this much lower as the heel rises.
constexpr double rollingDip = 0.015;
/// An adult's metres of slide that a leg can make up for in one stance.
constexpr double longestStretch = 0.3;

/// Step after step at much the same wrong height is one fault.
void addOrJoin(const Subject &subject, Kind kind, int ankle, FrameRange frames, double metres, Faults &faults)
{
    Fault fault = subject.lengthFault(kind, ankle, frames, metres);
    fault.move = subject.maxMoveFor(metres);
    Fault *last = faults.empty() ? nullptr : &faults.back();
    if (!last || last->kind != kind || last->bone != fault.bone ||
        frames.first - last->frames.last > subject.framesIn(1.5) || std::abs(fault.severity - last->severity) > 30) {
        faults.push_back(fault);
        return;
    }
    fault.frames.first = last->frames.first;
    last->frames.last = frames.last;
    if (fault.size > last->size)
        *last = fault;
}

void findSlide(const Subject &subject, const BodyTracks &tracks, const Stance &stance, double least, Faults &faults)
{
    if (const double size = slideOf(tracks, stance); size > least + tracks.surgeIn(stance.frames)) {
        faults.push_back(subject.lengthFault(Kind::Slide, tracks.feet[stance.side].ankle, stance.frames, size));
        // The foot is held in the middle of its slide.
        faults.back().move = subject.maxMoveFor(extentOf(slipOf(tracks, stance)) / 2);
    }
}

void findFloating(const Subject &subject, const FootTrack &foot, FrameRange stance, double least, Faults &faults)
{
    for (const FrameRange run :
         runsOf(stance, [&](int frame) { return foot.heights[frame] > least + foot.soleBelow(frame); })) {
        // The foot's points are not its sole, and may be high while it lands on its heel.
        if (run.count() > subject.framesIn(0.2) ||
            (run.count() > 0.6 * stance.count() && run.count() > subject.framesIn(0.06)))
            addOrJoin(subject, Kind::Floating, foot.ankle, run, quantileIn(foot.heights, run, 0.5), faults);
    }
}

void findPenetration(const Subject &subject, const FootTrack &foot, const FrameMask &offFloor, double least,
                     Faults &faults)
{
    const auto isUnder = [&](int frame) { return foot.heights[frame] < -least / 2 && !offFloor[frame]; };
    const auto isDeep = [&](int frame) {
        return -foot.heights[frame] >
               least + rollingDip * subject.scale * ease(foot.heelLifts[frame], 0, 0.02 * subject.scale);
    };
    for (const FrameRange run : runsOf(subject.allFrames(), isUnder)) {
        if (!runsOf(run, isDeep).empty())
            addOrJoin(subject, Kind::Penetration, foot.ankle, run, -quantileIn(foot.heights, run, 0), faults);
    }
}

} // namespace

Footwork footworkOf(const Subject &subject, const Options &options)
{
    return Footwork({subject.skeleton, subject.motion, options.floor}, subject.stances, options.isFlat);
}

Faults findFootFaults(const Subject &subject, const Footwork &work, const Options &options)
{
    Faults faults;
    const double toMetres = subject.scale / 1000;
    for (const Stance &stance : work.stances)
        findSlide(subject, work.tracks, stance, options.slide * toMetres, faults);
    // Steps that all slide further than a leg can stretch need the body's travel changed.
    const auto isLong = [&](const Fault &slide) { return slide.size > 1000 * longestStretch * subject.scale; };
    if (2 * std::ranges::count_if(faults, isLong) > std::ssize(work.stances)) {
        const double move = subject.maxMoveFor(extentOf(glideMoves(subject, work)));
        for (Fault &slide : faults)
            slide.move = isLong(slide) ? std::max(slide.move, move) : slide.move;
    }
    for (int side = 0; side < 2; ++side) {
        const FootTrack &foot = work.tracks.feet[side];
        for (std::size_t at = 0; at < work.stances.size(); ++at) {
            if (work.stances[at].side == side && !work.hasOwnGround[at])
                findFloating(subject, foot, work.stances[at].frames, options.floating * toMetres, faults);
        }
        findPenetration(subject, foot, work.offFloor(side), options.penetration * toMetres, faults);
    }
    return faults;
}

} // namespace marey::animation::repair
