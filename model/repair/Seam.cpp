#include "model/repair/Joints.h"
#include "model/repair/Signal.h"

#include <algorithm>
#include <numeric>

namespace marey::animation::repair {

namespace {

/// How a take's end meets its start.
class Ends
{
public:
    /// What is known of the take: nothing; that it is meant as a loop; or also that its last frame stands for its
    /// first.
    enum class Known { Nothing, IsLoop, RepeatsFirst };

    Ends(const Subject &subject, Known known);
    Ends(const Subject &subject, const Options &options)
        : Ends(subject, options.isLoop ? Known::IsLoop : Known::Nothing)
    {}

    bool looksLikeLoop() const;
    /// What the last sample lacks.
    Sample gap(const Signal &signal) const { return gapOf(signal, m_lead); }

    LoadedSignals all;

private:
    Sample gapOf(const Signal &signal, int lead) const;
    bool isCarrier(const Signal &signal) const { return signal.bone <= m_centre; }
    /// A thumb says little about a pose.
    double weightOf(const Signal &signal) const { return isCarrier(signal) ? 0 : m_levers[signal.bone]; }
    std::vector<double> m_levers;
    int m_centre;
    int m_last;
    /// Frames over which a speed is measured.
    int m_span;
    /// 0 if the last frame repeats the first, and 1 if it leads up to it.
    int m_lead = 0;
    /// It ends on higher or lower ground.
    bool m_climbs = false;
    /// It is a loop whose feet end where they began, so that any travel or turn of the body is a gap.
    bool m_staysPut = false;
};

/// An adult's metres. A body that ends this much higher or lower, down to its lowest point, has climbed.
constexpr double leastClimb = 0.04;
/// The same, for a foot that ends elsewhere on the ground: if the user asks for a loop, and otherwise.
constexpr double leastLoopTravel = 0.05;
constexpr double leastTravel = 0.015;

Ends::Ends(const Subject &subject, Known known)
    : all(subject),
      m_levers(subject.levers),
      m_centre(subject.centre()),
      m_last(subject.frameCount() - 1),
      m_span(std::min(subject.framesIn(0.05), m_last))
{
    const Positions start = ModelPose(subject.skeleton, subject.motion.pose(0)).positions;
    const Positions end = ModelPose(subject.skeleton, subject.motion.pose(m_last)).positions;
    const auto lowest = [&](const Positions &pose) {
        return std::ranges::min(std::span(pose).subspan(m_centre), {}, [](const Vector3 &at) { return at.y(); }).y();
    };
    m_climbs = std::min(std::abs(end[m_centre].y() - start[m_centre].y()), std::abs(lowest(end) - lowest(start))) >
               leastClimb * subject.scale;

    const auto stays = [&](const Limb &leg) {
        return (end[leg.end] - start[leg.end]).norm() <
               (known == Known::IsLoop ? leastLoopTravel : leastTravel) * subject.scale;
    };
    m_staysPut = known != Known::Nothing && subject.skeleton.humanoid.hasLegs() && !m_climbs &&
                 std::ranges::all_of(subject.skeleton.humanoid.legs, stays);

    if (known == Known::RepeatsFirst)
        return;
    std::array<double, 2> misses{};
    for (const Signal &signal : all) {
        for (const int lead : {0, 1})
            misses[lead] += gapOf(signal, lead).norm();
    }
    // Where the joints all but rest at the ends the two are alike, and keyed loops repeat their first frame.
    m_lead = misses[1] < 0.8 * misses[0] ? 1 : 0;
}

Sample Ends::gapOf(const Signal &signal, int lead) const
{
    const Sample end = signal.samples[m_last] + lead * (signal.step(0) + signal.step(m_last - 1)) / 2;
    Sample start = signal.samples[0];
    // A loop may travel, climb and turn, so of the joints that carry the body only the bob and the tilt must meet.
    if (!signal.isTurn)
        return isCarrier(signal) && !m_staysPut
                   ? Sample(0, signal.bone == 0 && !m_climbs ? start.y() - end.y() : 0, 0, 0)
                   : Sample(start - end);
    if (signal.isAngles) {
        return (start - end).unaryExpr([](double angle) { return std::remainder(angle, 360); });
    }
    if (signal.bone == 0 && !m_staysPut) {
        const Quaternion turned = Quaternion(end) * Quaternion(start).conjugate();
        start = (yaw(2 * std::atan2(turned.y(), turned.w())) * Quaternion(start)).coeffs();
    }
    return (start.dot(end) < 0 ? Sample(-start) : start) - end;
}

bool Ends::looksLikeLoop() const
{
    std::vector<double> away(m_last + 1);
    // How far each pose is from the one a span before.
    std::vector<double> paces(m_last + 1);

    // Most joints meet all but exactly only if someone made them.
    std::vector<double> misses;
    double alike = 0;

    for (const Signal &signal : all) {
        // Between two frames' poses, wherever the body is.
        const auto distance = [&](int a, int b) {
            return weightOf(signal) * std::min((signal.samples[a] - signal.samples[b]).norm(), 90.0);
        };
        for (int frame = 0; frame <= m_last; ++frame) {
            away[frame] += distance(0, frame);
            paces[frame] += frame < m_span ? 0 : distance(frame - m_span, frame);
        }
        double range = 0;
        for (const Sample &sample : signal.samples)
            range = std::max(range, (sample - signal.samples[0]).norm());
        if (isCarrier(signal) || range < 2)
            continue;
        misses.push_back(gap(signal).norm() / range);
        const Sample leaving = weightOf(signal) * (signal.samples[m_span] - signal.samples[0]);
        const Sample arriving = weightOf(signal) * (signal.samples[m_last] - signal.samples[m_last - m_span]);
        alike += leaving.dot(arriving);
    }
    if (misses.size() < 3)
        return false;
    // Many takes start and end standing, a gesture comes back the way it went, and a long walk may end in step by
    // chance.
    const double pace = std::accumulate(paces.begin(), paces.end(), 0.0) / (m_last + 1 - m_span);
    const bool movesAtEnds = std::min(paces[m_span], paces[m_last]) > 0.3 * pace;
    const double furthest = std::ranges::max(away);
    const bool isOneCycle =
        runsOf({0, m_last}, [&](int frame) { return away[frame] > 0.3 * furthest; }, m_span).size() == 1;
    const double miss = quantile(std::move(misses), 0.5);
    return movesAtEnds && away[m_last] < 0.35 * furthest && (miss < 0.03 || (alike > 0 && isOneCycle && miss < 0.25));
}

/// Where the frames are far apart, the step across the seam is only known to within this.
Sample doubtOf(const Signal &signal)
{
    return (signal.step(0) - signal.step(signal.count() - 2)) / 2;
}

/// By bone: the metres that it moves if each signal's last sample is changed by `change`.
template <typename Change>
std::vector<double> movesAtEnd(const Subject &subject, const Change &change)
{
    const int last = subject.frameCount() - 1;
    Pose pose = subject.motion.pose(last);
    const ModelPose before(subject.skeleton, pose);
    for (Signal signal : LoadedSignals(subject)) {
        signal.samples[last] += change(signal);
        signal.show(subject, last, pose);
    }
    std::vector<double> moves(subject.skeleton.size());
    std::ranges::transform(before.positions, ModelPose(subject.skeleton, pose).positions, moves.begin(),
                           [](const Vector3 &from, const Vector3 &to) { return (to - from).norm(); });
    return moves;
}

/// The joints whose own gaps count.
Faults seamsOfJoints(const Subject &subject, const Ends &ends, double threshold)
{
    std::vector<std::pair<Fault, double>> gaps;
    const int last = subject.frameCount() - 1;
    for (const Signal &signal : ends.all) {
        if (const double gap = ends.gap(signal).norm(); gap > threshold + doubtOf(signal).norm())
            gaps.emplace_back(signal.fault(subject, Kind::Seam, {last, last}, gap), gap);
    }
    if (gaps.empty())
        return {};
    // One seam is one finding, where it shows most; but a long limb's small gap must not hide a snap of a hand.
    const auto plainest = std::ranges::max(gaps, {}, [](const auto &one) { return one.second * one.first.severity; });
    const auto widest = std::ranges::max(gaps, {}, [](const auto &one) { return one.second; });
    return widest.second > 1.5 * plainest.second ? Faults{plainest.first, widest.first} : Faults{plainest.first};
}

/// Small gaps add up along a limb. `jumps` are by bone, and `least` is in metres.
Faults seamInWorld(const Subject &subject, const std::vector<double> &jumps, double least)
{
    std::vector<double> certain = movesAtEnd(subject, doubtOf);
    std::ranges::transform(jumps, certain, certain.begin(), std::minus());
    const int bone = static_cast<int>(std::ranges::max_element(certain) - certain.begin());
    if (certain[bone] <= least)
        return {};
    const int last = subject.frameCount() - 1;
    return {subject.lengthFault(Kind::Seam, bone, {last, last}, jumps[bone])};
}

void spreadGap(Subject &subject, const Ends &ends)
{
    for (Signal signal : ends.all) {
        const Sample gap = ends.gap(signal);
        if (gap.norm() < 1e-3)
            continue;
        for (int frame = 0; frame < signal.count(); ++frame)
            signal.samples[frame] += (frame / (signal.count() - 1.0) - 0.5) * gap;
        signal.store(subject, subject.allFrames());
    }
}

} // namespace

bool isLoop(const Subject &subject, const Options &options)
{
    return subject.frameCount() >= 8 && (options.isLoop || Ends(subject, options).looksLikeLoop());
}

bool endsMeet(const Subject &subject)
{
    if (subject.frameCount() < 8)
        return false;
    const Ends ends(subject, Ends::Known::RepeatsFirst);
    return std::ranges::max(movesAtEnd(subject, [&](const Signal &signal) { return ends.gap(signal); })) <
           0.004 * subject.scale;
}

Faults findSeam(const Subject &subject, const Options &options)
{
    if (!isLoop(subject, options))
        return {};
    const Ends ends(subject, options);
    const std::vector<double> jumps = movesAtEnd(subject, [&](const Signal &signal) { return ends.gap(signal); });
    Faults faults = seamsOfJoints(subject, ends, options.seam);
    // Metres for each degree of the threshold: fewer if the user vouches that the ends should meet.
    if (faults.empty())
        faults = seamInWorld(subject, jumps, options.seam * (options.isLoop ? 0.002 : 0.005) * subject.scale);
    // Each end goes half of the way.
    for (Fault &fault : faults)
        fault.move = subject.maxMoveFor(std::ranges::max(jumps) / 2);
    return faults;
}

void mendSeam(Subject &subject, const Faults &, const Options &options)
{
    spreadGap(subject, Ends(subject, options));
}

void makeEndsMeet(Subject &subject)
{
    spreadGap(subject, Ends(subject, Ends::Known::RepeatsFirst));
}

} // namespace marey::animation::repair
