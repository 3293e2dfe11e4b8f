#include "model/sources/walk/Footfall.h"

#include "model/animation/Smooth.h"
#include "model/contacts/Passage.h"

namespace marey::animation {

namespace {

/// A foot is down while it has less than this share of the body's speed, and is within this share of a leg's length of
/// the floor.
constexpr double plantedSpeed = 0.5;
constexpr double plantedHeight = 0.025;

double speedOf(const PhasedPoses &poses, const Vector3 &twoSteps)
{
    return onGround(twoSteps).norm() / 2 * poses.count() / poses.stride;
}

/// The first and the last of the run of a closed series that is most down. A slip in the middle does not end it.
std::pair<int, int> mostPlanted(const std::vector<double> &speeds, const std::vector<double> &heights, double floor,
                                double margin)
{
    const int count = static_cast<int>(speeds.size());
    std::pair best{0, count / 8};
    double bestSum = -std::numeric_limits<double>::infinity();
    for (int on = 0; on < count; ++on) {
        double sum = 0;
        for (int off = on; off < on + count * 3 / 4; ++off) {
            sum += 1 -
                   std::min(2.0, std::max(speeds[off % count] / plantedSpeed, (heights[off % count] - floor) / margin));
            if (off - on >= count / 8 && sum > bestSum) {
                best = {on, off};
                bestSum = sum;
            }
        }
    }
    return best;
}

/// For each foot, the samples of its longest stance. With none, it is taken to stand all the time.
std::array<FrameRange, 2> stancesOf(const PhasedPoses &poses)
{
    const auto sampleAt = [&](double time) {
        return static_cast<int>(std::lround(time / poses.duration * poses.count()));
    };
    const auto poser = [&](double time, Pose &pose) {
        pose = poses.local[poses.index(sampleAt(time))];
        for (int bone = 0; bone < std::ssize(poses.skeleton); ++bone) {
            if (poses.skeleton[bone].parent == noBone)
                pose.translations[bone] += poses.skeleton.upright.conjugate() * poses.travel(sampleAt(time));
        }
    };
    std::array<std::optional<FrameRange>, 2> longest;
    for (const auto &[side, from, to] : Passage(poses.skeleton, poser, {0, 1.5 * poses.duration}).contacts()) {
        const FrameRange samples{sampleAt(from), std::min(sampleAt(to), sampleAt(from) + poses.count() * 3 / 4)};
        if (from >= 0 && from < poses.duration && (!longest[side] || samples.count() > longest[side]->count()))
            longest[side] = samples;
    }
    const FrameRange always{0, 4 * poses.count()};
    return {longest[0].value_or(always), longest[1].value_or(always)};
}

/// Where the ankle is lowest, early in the stance.
int flattest(const PhasedPoses &poses, const Leg &leg, FrameRange stance)
{
    const auto [on, off] = stance;
    const int side = poses.count() / 32;
    const auto height = [&](int sample) {
        return poses.place(sample - side, leg.joints.end).y() + poses.place(sample + side, leg.joints.end).y();
    };
    int flat = on + (off - on) / 4;
    for (int sample = flat; sample <= (on + off) / 2; ++sample)
        flat = height(sample) < height(flat) ? sample : flat;
    return flat;
}

} // namespace

int PhasedPoses::index(int sample) const
{
    return indexWithin(sample, count(), Ends::Wrap);
}

std::array<Footfall, 2> Footfall::ofBoth(const PhasedPoses &poses, const Planter &planter)
{
    const auto [left, right] = stancesOf(poses);
    return {Footfall(poses, planter.leg(0), left), Footfall(poses, planter.leg(1), right)};
}

Footfall::Footfall(const PhasedPoses &poses, const Leg &leg, FrameRange stance)
    : m_detected(stance.count()),
      m_flat(flattest(poses, leg, stance)),
      m_foot(poses.skeleton, leg, poses.local[poses.index(m_flat)], poses.fps),
      m_pitches(poses.count()),
      m_slips(poses.count()),
      m_skids(poses.count())
{
    const int ankle = leg.joints.end;
    for (int sample = 0; sample < count(); ++sample)
        m_pitches[sample] = m_foot.poseOf(poses.model[sample].rotations[ankle]).pitch;

    // Where the ground would be if the foot rolled on it, which allows for its heel and for badly captured toes.
    const auto ground = [&](int sample) {
        return Vector3(poses.place(sample, ankle) -
                       m_foot.target(FootPose::planted(m_pitches[poses.index(sample)])).ankle);
    };
    std::vector<double> heights(count());
    for (int sample = 0; sample < count(); ++sample) {
        m_slips[sample] = speedOf(poses, ground(sample + 1) - ground(sample - 1));
        m_skids[sample] = (ground(sample + 1) - ground(sample)).dot(poses.way);
        heights[sample] = ground(sample).y();
    }
    std::tie(m_on, m_off) = mostPlanted(m_slips, heights, ground(m_flat).y(), plantedHeight * leg.length);
    m_flat -= count() * static_cast<int>(std::lround((m_flat - middle()) / count()));
    m_on = std::min(m_on, m_flat - count() / 32);
    m_off = std::clamp(m_off, m_flat + count() / 16, m_on + count() * 7 / 8);
}

double Footfall::pitch(int sample) const
{
    const double rolling = sample < m_flat ? ease(sample, std::min(m_flat, m_on + count() / 9), m_on)
                                           : ease(sample, m_flat, m_flat + 0.7 * (m_off - m_flat));
    return rolling * m_pitches[indexWithin(sample, count(), Ends::Wrap)];
}

double Footfall::slip(int sample) const
{
    return m_slips[indexWithin(sample, count(), Ends::Wrap)];
}

std::optional<double> Footfall::skid(int sample) const
{
    const bool isDown = indexWithin(sample - m_on, count(), Ends::Wrap) < m_off - m_on;
    return isDown ? std::optional(m_skids[indexWithin(sample, count(), Ends::Wrap)]) : std::nullopt;
}

int Footfall::still() const
{
    int sample = m_on;
    while (pitch(sample) < -m_foot.ballStill())
        ++sample;
    return sample;
}

void Footfall::shift(int samples)
{
    m_on += samples;
    m_flat += samples;
    m_off += samples;
}

void Footfall::handOver(Footfall &next, int lag, int overlap)
{
    const auto mayGrow = [&](const Footfall &fall) { return fall.m_off - fall.m_on < count() * 3 / 4; };
    while (m_off < next.still() + lag + overlap && mayGrow(*this) && mayGrow(next)) {
        if (next.slip(next.m_on - 1) < slip(m_off + 1))
            --next.m_on;
        else
            ++m_off;
    }
}

} // namespace marey::animation
