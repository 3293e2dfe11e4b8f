#pragma once

#include "model/base/Timing.h"
#include "model/contacts/Foot.h"

namespace marey::animation {

/// A loop's poses at evenly spaced phases, advancing along `way`; the last is not the first again. Samples are counted
/// on and back for ever.
struct PhasedPoses {
    const Skeleton &skeleton;
    /// In place.
    const std::vector<Pose> &local;
    std::vector<ModelPose> model;
    double stride = 0;
    Vector3 way;
    /// The capture's own rate.
    double fps = 0;
    /// Seconds.
    double duration = 0;

    int count() const { return static_cast<int>(model.size()); }
    int index(int sample) const;
    /// With its travel.
    Vector3 place(int sample, int bone) const { return model[index(sample)].positions[bone] + travel(sample); }
    Vector3 travel(int sample) const { return way * stride * sample / count(); }
};

/// When one foot of a captured loop is on the ground.
class Footfall
{
public:
    /// The left foot's and the right's. Each starts from the foot's detected stance, and finds its ends more closely by
    /// rolling the sole.
    static std::array<Footfall, 2> ofBoth(const PhasedPoses &poses, const Planter &planter);

    const Foot &foot() const { return m_foot; }
    /// The samples at which it lands, its ball is still, it lies flattest, and it leaves.
    int on() const { return m_on; }
    int still() const;
    int flat() const { return m_flat; }
    int off() const { return m_off; }
    /// How many samples its detected stance has, which takes in any skating at its ends.
    int detected() const { return m_detected; }
    double middle() const { return (m_on + m_off) / 2.0; }

    /// The captured pitch, but none from soon after it lands until it lies flattest.
    double pitch(int sample) const;

    /// How far forwards the captured foot slips in a sample, if it is down then.
    std::optional<double> skid(int sample) const;

    /// Takes the same footfall this many samples later, which must be whole cycles.
    void shift(int samples);
    /// Makes this foot stay, or `next` land sooner, whichever moves less in the capture, until `next` has been still
    /// for `overlap` samples. Its samples count from `lag` later.
    void handOver(Footfall &next, int lag, int overlap);

private:
    Footfall(const PhasedPoses &poses, const Leg &leg, FrameRange stance);

    int count() const { return static_cast<int>(m_pitches.size()); }
    double slip(int sample) const;

    int m_detected;
    int m_flat;
    Foot m_foot;
    int m_on = 0;
    int m_off = 0;
    /// By sample: as captured, and how fast it would slip if it were on the ground, against the body's speed.
    std::vector<double> m_pitches;
    std::vector<double> m_slips;
    /// Metres forwards, of the same.
    std::vector<double> m_skids;
};

} // namespace marey::animation
