#include "model/repair/Joints.h"

namespace marey::animation::repair {

Faults findBrokenLimits(const Subject &subject, const Options &options)
{
    Faults faults;
    for (int bone = 0; bone < std::ssize(subject.limits); ++bone) {
        kinematics::Link link = subject.limits[bone];
        if (link.limits == kinematics::Limits())
            continue;
        std::vector<double> excess(subject.frameCount());
        for (int frame = 0; frame < subject.frameCount(); ++frame) {
            link.setAngles(subject.motion.angles[bone][frame]);
            const Quaternion free = link.state.rotation;
            if (link.clamp())
                excess[frame] = kinematics::toDegrees(free.angularDistance(link.state.rotation));
        }
        const auto isOutside = [&](int frame) { return excess[frame] > 1e-6; };
        for (const FrameRange run : runsOf(subject.allFrames(), isOutside, subject.framesIn(0.25))) {
            if (const double most = quantileIn(excess, run, 1); most > options.limit)
                faults.push_back(subject.turnFault(Kind::Limit, bone, run, most));
        }
    }
    return faults;
}

void mendBrokenLimits(Subject &subject, const Faults &faults, const Options &)
{
    for (const Fault &fault : faults) {
        kinematics::Link link = subject.limits[fault.bone];
        for (int frame = fault.frames.first; frame <= fault.frames.last; ++frame) {
            link.setAngles(subject.motion.angles[fault.bone][frame]);
            if (link.clamp())
                subject.setAngles(fault.bone, frame, link.angles);
        }
    }
}

} // namespace marey::animation::repair
