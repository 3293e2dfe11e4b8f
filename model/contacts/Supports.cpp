#include "model/contacts/Supports.h"

namespace marey::animation {

namespace {

/// An adult's metres from the ground to the joint of a part that lies on it, with room for a capture's errors.
constexpr double kneeDown = 0.14;
constexpr double wristDown = 0.16;
constexpr double seatDown = 0.25;

/// A point's path, in an adult's metres and seconds.
struct Probe {
    Probe(const BodyTracks &tracks, const Positions &path)
    {
        const int reach = tracks.framesIn(0.04);
        for (int frame = 0; frame < tracks.frameCount; ++frame) {
            const FrameRange around = widened({frame, frame}, reach, tracks.allFrames());
            const int steps = std::max(around.count() - 1, 1);
            const Vector3 step = (path[around.last] - path[around.first]) / steps - tracks.belt;
            speeds.push_back(step.norm() * tracks.fps / tracks.scale);
            heights.push_back((path[frame].y() - tracks.floor) / tracks.scale);
        }
    }

    std::vector<double> speeds;
    std::vector<double> heights;
};

} // namespace

QString Support::name() const
{
    return part == Part::Seat ? "seat"
                              : QString(side == 0 ? "left " : "right ") + (part == Part::Knee ? "knee" : "hand");
}

std::vector<Support> detectSupports(const BodyTracks &tracks)
{
    std::vector<double> soles(tracks.frameCount);
    Positions pelvisPath(tracks.frameCount);
    for (int frame = 0; frame < tracks.frameCount; ++frame) {
        soles[frame] = std::min(tracks.feet[0].heights[frame], tracks.feet[1].heights[frame]) / tracks.scale;
        pelvisPath[frame] = tracks.pelvis(frame);
    }
    const double ground = quantile(soles, 0.1);
    const auto isDown = [&](const Probe &part, int frame, double reach) {
        return std::min(std::abs(part.heights[frame] - ground), std::abs(part.heights[frame] - soles[frame])) < reach;
    };

    std::vector<Support> supports;
    const auto add = [&](Support::Part part, int side, const Probe &probe, double seconds, const auto &bears) {
        for (const FrameRange run : runsOf(tracks.allFrames(), bears, tracks.framesIn(0.1))) {
            if (run.count() >= tracks.framesIn(seconds))
                supports.push_back({part, side, run, quantileIn(probe.heights, run, 0.5) * tracks.scale});
        }
    };
    const Probe pelvis(tracks, pelvisPath);
    for (int side = 0; side < 2; ++side) {
        const Probe knee(tracks, tracks.feet[side].knees);
        add(Support::Part::Knee, side, knee, 0.15,
            [&](int frame) { return knee.speeds[frame] < 0.3 && isDown(knee, frame, kneeDown); });
        if (tracks.hands[side].empty())
            continue;
        const Probe hand(tracks, tracks.hands[side]);
        add(Support::Part::Hand, side, hand, 0.1,
            [&](int frame) { return hand.speeds[frame] < 0.4 && isDown(hand, frame, wristDown); });
        // A walker's hand is still too as it swings back, but below the waist.
        add(Support::Part::Hand, side, hand, 0.25, [&](int frame) {
            return hand.speeds[frame] < 0.12 && pelvis.speeds[frame] > std::max(0.15, 3 * hand.speeds[frame]) &&
                   hand.heights[frame] > pelvis.heights[frame] + 0.15;
        });
    }
    add(Support::Part::Seat, 0, pelvis, 0.4, [&](int frame) {
        const Vector3 ankles = (tracks.feet[0].ankles()[frame] + tracks.feet[1].ankles()[frame]) / 2;
        const bool sits = std::max(tracks.extension(0, frame), tracks.extension(1, frame)) < 0.8 &&
                          onGround(pelvisPath[frame] - ankles).norm() > 0.28 * tracks.scale;
        return pelvis.speeds[frame] < 0.15 && (sits || isDown(pelvis, frame, seatDown));
    });
    return supports;
}

} // namespace marey::animation
