#include "model/repair/Feet.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

Fault footFault(const Subject &subject, Kind kind, int ankle, FrameRange frames, double metres)
{
    // A tip has no name of its own.
    const Bone &bone = subject.skeleton[ankle];
    return {kind,
            bone.isTip() ? bone.parent : ankle,
            frames,
            1000 * metres,
            Unit::Millimetres,
            1000 * metres / subject.scale};
}

/// Step after step at much the same wrong height is one fault.
void addOrJoin(const Subject &subject, const Fault &fault, Faults &faults)
{
    Fault *last = faults.empty() ? nullptr : &faults.back();
    if (!last || last->kind != fault.kind || last->bone != fault.bone ||
        fault.frames.first - last->frames.last > subject.framesIn(1) ||
        std::abs(fault.severity - last->severity) > 30) {
        faults.push_back(fault);
        return;
    }
    last->frames.last = fault.frames.last;
    last->size = std::max(last->size, fault.size);
    last->severity = std::max(last->severity, fault.severity);
}

void findSlide(const Subject &subject, const Feet &feet, const Contact &contact, double least, Faults &faults)
{
    Vector3 moved = Vector3::Zero();
    Eigen::AlignedBox3d covered(moved);
    for (int frame = contact.frames.first; frame < contact.frames.last; ++frame) {
        moved += feet.slip(contact.side, frame, subject.scale);
        covered.extend(moved);
    }
    // A body that is held in place passes its own surges on to its feet.
    const double surge = 0.15 * feet.belt.norm() * contact.frames.count();
    if (const double size = covered.diagonal().norm(); size > least + surge)
        faults.push_back(footFault(subject, Kind::Slide, feet.sides[contact.side].ankle, contact.frames, size));
}

void findFloating(const Subject &subject, const Foot &foot, FrameRange contact, double least, Faults &faults)
{
    for (const FrameRange run : runsOf(contact, [&](int frame) { return foot.heights[frame] > least; })) {
        // The foot's points are not its sole, and may be high while it lands on its heel.
        if (run.count() > subject.framesIn(0.2) || run.count() > 0.6 * contact.count()) {
            const double height = quantileIn(foot.heights, run, 0.5);
            addOrJoin(subject, footFault(subject, Kind::Floating, foot.ankle, run, height), faults);
        }
    }
}

void findPenetration(const Subject &subject, const Foot &foot, double least, Faults &faults)
{
    for (const FrameRange run :
         runsOf(subject.allFrames(), [&](int frame) { return foot.heights[frame] < -least / 2; })) {
        if (const double depth = -quantileIn(foot.heights, run, 0); depth > least)
            addOrJoin(subject, footFault(subject, Kind::Penetration, foot.ankle, run, depth), faults);
    }
}

} // namespace

Faults findFootFaults(const Subject &subject, const Feet &feet, const std::vector<Contact> &contacts,
                      const Options &options)
{
    Faults faults;
    const double toMetres = subject.scale / 1000;
    for (const Contact &contact : contacts)
        findSlide(subject, feet, contact, options.slide * toMetres, faults);
    const std::vector<bool> raised = onPlatforms(subject, feet, contacts);
    for (int side = 0; side < 2; ++side) {
        for (std::size_t at = 0; at < contacts.size(); ++at) {
            if (contacts[at].side == side && !raised[at])
                findFloating(subject, feet.sides[side], contacts[at].frames, options.floating * toMetres, faults);
        }
        findPenetration(subject, feet.sides[side], options.penetration * toMetres, faults);
    }
    return faults;
}

} // namespace marey::animation::repair
