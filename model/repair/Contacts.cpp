#include "model/animation/Smooth.h"
#include "model/repair/Feet.h"

namespace marey::animation::repair {

namespace {

/// For an adult, in metres a second: a foot slower than the first is at rest, and one faster than the second is not
/// even sliding.
constexpr double restSpeed = 0.25;
constexpr double slideSpeed = 0.9;
/// A foot that is faster than this is in a stride, however low it keeps.
constexpr double skateSpeed = 1.3;
/// Metres that a foot on the ground may be above the other one.
constexpr double unevenness = 0.04;
/// Metres. A foot that is higher stands on something, or flies.
constexpr double highestFloat = 0.3;
/// The stance of a leg that carries the body.
constexpr double standing = 0.7;
/// Seconds. No jump lasts longer.
constexpr double longestFlight = 1.2;

/// What a foot does in each step from one frame to the next, with noise taken out. Speeds and heights are an adult's.
struct Gait {
    Gait(const Subject &subject, const Feet &feet, int side);

    std::vector<double> speeds;
    std::vector<double> climbs;
    std::vector<double> heights;
    /// It is under the body, and no faster than a slide.
    std::vector<bool> isSlow;
    /// It is also about as low as the other foot.
    std::vector<bool> mayBear;
    /// It is no faster than the body that stands on it, and not far above the floor or the other foot.
    std::vector<bool> mayGlide;
};

Gait::Gait(const Subject &subject, const Feet &feet, int side)
{
    const Foot &foot = feet.sides[side];
    const int steps = subject.frameCount() - 1;
    const int radius = static_cast<int>(std::min<double>(0.035 * subject.motion.fps, steps));
    // At a low rate a wider blur smears a landing, and a narrow one lets noise break up a contact; the slower counts.
    const int calming = radius < 2 ? radius + 1 : radius;
    const double toSpeed = subject.motion.fps / subject.scale;
    const auto speedsOf = [&](const std::vector<Vector3> &track) {
        std::vector<Vector3> moves(steps);
        for (int step = 0; step < steps; ++step)
            moves[step] = onGround(track[step + 1] - track[step]) - feet.belt;
        std::vector<double> sizes(steps);
        std::ranges::transform(
            blurred(moves, radius), blurred(moves, calming), sizes.begin(),
            [&](const Vector3 &move, const Vector3 &calm) { return std::min(move.norm(), calm.norm()) * toSpeed; });
        return sizes;
    };
    speeds.assign(steps, std::numeric_limits<double>::infinity());
    for (const std::vector<Vector3> &track : foot.tracks)
        std::ranges::transform(speeds, speedsOf(track), speeds.begin(), std::ranges::min);

    const std::vector<double> travel = speedsOf(foot.hips);
    const std::vector<double> own = blurred(foot.heights, radius);
    const std::vector<double> other = blurred(feet.sides[1 - side].heights, radius);
    const std::vector<double> calm = blurred(foot.heights, calming);
    for (int step = 0; step < steps; ++step) {
        climbs.push_back(std::min(std::abs(own[step + 1] - own[step]), std::abs(calm[step + 1] - calm[step])) *
                         toSpeed);
        heights.push_back((own[step] + own[step + 1]) / 2 / subject.scale);
        isSlow.push_back(speeds[step] < std::max(slideSpeed, 0.45 * travel[step]) &&
                         foot.stance(step, subject.scale) > 0.3);
        const bool isLow = heights[step] - (other[step] + other[step + 1]) / 2 / subject.scale < unevenness;
        mayBear.push_back(isSlow[step] && isLow);
        mayGlide.push_back(isLow && heights[step] < highestFloat && speeds[step] < 1.2 * travel[step] &&
                           foot.stance(step, subject.scale) > standing);
    }
}

/// Whether the body falls freely around these steps, as at the top of a jump, where the feet seem to rest.
bool isInFlight(const Subject &subject, const Feet &feet, FrameRange steps)
{
    const int middle = (steps.first + steps.last + 1) / 2;
    const int reach = std::min({subject.framesIn(0.1), middle, subject.frameCount() - 1 - middle});
    if (steps.count() > subject.framesIn(0.25) || reach == 0)
        return false;
    const auto height = [&](int frame) { return (feet.sides[0].hips[frame].y() + feet.sides[1].hips[frame].y()) / 2; };
    const double seconds = reach / subject.motion.fps;
    return (height(middle - reach) - 2 * height(middle) + height(middle + reach)) / (seconds * seconds) < -5;
}

/// Whether the other foot is so much stiller that it must be the one to carry the body.
bool isRelieved(const Gait &own, const Gait &other, int step)
{
    return other.mayBear[step] && other.speeds[step] < own.speeds[step] / 2;
}

/// The runs of steps in which a foot moves level under the body for longer than in any jump, with no help from the
/// other. It then carries the body, however unlike its rests that is.
std::vector<FrameRange> skatesOf(const Subject &subject, const Feet &feet, int side, const Gait &own, const Gait &other)
{
    const auto skates = [&](int step) {
        return own.speeds[step] > restSpeed / 2 && own.speeds[step] < skateSpeed && own.climbs[step] < restSpeed &&
               own.heights[step] < highestFloat && own.heights[step] - other.heights[step] < unevenness &&
               !isRelieved(own, other, step) && feet.sides[side].stance(step, subject.scale) > standing;
    };
    std::vector<FrameRange> runs = runsOf({0, subject.frameCount() - 2}, skates);
    std::erase_if(
        runs, [&](FrameRange run) { return run.count() < subject.framesIn(0.18) || isInFlight(subject, feet, run); });
    return runs;
}

/// The runs of steps in which a foot rests, or slides from one rest to the next without lifting.
std::vector<FrameRange> restsOf(const Subject &subject, const Feet &feet, const Gait &own, const Gait &other)
{
    std::vector<FrameRange> rests;
    const FrameRange all{0, subject.frameCount() - 2};
    for (const FrameRange run : runsOf(all, [&](int step) { return own.mayBear[step]; }, subject.framesIn(0.04) - 1)) {
        // A foot that skates never rests, and still carries the body unless the other one does.
        const double skating = 1.5 * quantileIn(own.speeds, run, 0.3);
        const auto isAtRest = [&](int step) {
            return own.climbs[step] < restSpeed &&
                   own.speeds[step] < std::max(restSpeed, isRelieved(own, other, step) ? 0 : skating);
        };
        const std::size_t known = rests.size();
        for (const FrameRange rest : runsOf(run, isAtRest)) {
            if (isInFlight(subject, feet, rest))
                continue;
            const FrameRange gap{rests.size() > known ? rests.back().last : rest.first, rest.first};
            const double lift = quantileIn(own.heights, gap, 1) - quantileIn(own.heights, gap, 0);
            if (rests.size() > known && (lift < 0.01 || gap.count() - 2 <= subject.framesIn(0.1)))
                rests.back().last = rest.last;
            else
                rests.push_back(rest);
        }
    }
    // A foot that has only just landed when the take ends is still down then, however its last frames wander.
    const int brief = subject.framesIn(0.1);
    const auto staysDown = [&](FrameRange rest, FrameRange whole) {
        return whole.count() <= brief && quantileIn(own.speeds, rest, 0) < slideSpeed / 2 &&
               quantileIn(own.heights, whole, 1) - quantileIn(own.heights, rest, 1) < 0.01;
    };
    if (!rests.empty() && staysDown(rests.back(), {rests.back().first, all.last}))
        rests.back().last = all.last;
    if (!rests.empty() && staysDown(rests.front(), {0, rests.front().last}))
        rests.front().first = 0;
    std::erase_if(rests, [&](FrameRange rest) {
        return rest.count() < subject.framesIn(0.06) && rest.first > all.first && rest.last < all.last;
    });
    return rests;
}

/// Where no foot has been slow for longer than a jump lasts, a low one carries the body however fast it goes.
void allowGliding(const Subject &subject, std::array<Gait, 2> &gaits)
{
    const auto isUnborne = [&](int step) { return !gaits[0].mayBear[step] && !gaits[1].mayBear[step]; };
    for (const FrameRange run : runsOf({0, subject.frameCount() - 2}, isUnborne, subject.framesIn(0.04) - 1)) {
        for (int step = run.first; run.count() > longestFlight * subject.motion.fps && step <= run.last; ++step) {
            for (Gait &gait : gaits)
                gait.isSlow[step] = gait.mayBear[step] = gait.mayGlide[step];
        }
    }
}

/// Whether the foot keeps to the ground in the few steps between two rests, however fast it goes.
bool isSkid(const Subject &subject, const Gait &gait, FrameRange steps)
{
    return steps.count() <= subject.framesIn(0.3) &&
           quantileIn(gait.heights, steps, 1) - quantileIn(gait.heights, steps, 0) < 0.015;
}

/// Unless the body is in the air, some foot carries it: the rests on either side of a gap are made to meet.
void closeGaps(const Subject &subject, const Feet &feet, const std::array<Gait, 2> &gaits, std::vector<Contact> &rests)
{
    const int count = static_cast<int>(gaits[0].speeds.size());
    const auto doubt = [&](const Contact *rest, int step, int edge) {
        const Gait *gait = rest ? &gaits[rest->side] : nullptr;
        const bool bears = gait && gait->isSlow[step] && gait->heights[step] < gait->heights[edge] + unevenness;
        // A foot that is still high is the less likely to be down.
        return bears ? gait->speeds[step] + 20 * std::max(gait->heights[step] - gait->heights[edge], 0.0)
                     : std::numeric_limits<double>::infinity();
    };
    Contact *before = nullptr;
    for (std::size_t at = 0; at <= rests.size(); ++at) {
        Contact *after = at < rests.size() ? &rests[at] : nullptr;
        const int end = before ? before->frames.last : -1;
        const int start = after ? after->frames.first : count;
        int last = end;
        int first = start;
        const bool isHop = end + 1 < start && isInFlight(subject, feet, {end + 1, start - 1});
        if (!isHop && before && after && before->side == after->side && end + 1 < start &&
            isSkid(subject, gaits[after->side], {end, start}))
            last = start - 1;
        while (last + 1 < first && !isHop) {
            const double onwards = doubt(before, last + 1, end);
            const double backwards = doubt(after, first - 1, start);
            if (std::isinf(std::min(onwards, backwards)))
                break;
            (onwards < backwards ? last : first) += onwards < backwards ? 1 : -1;
        }
        if (last + 1 == first && before)
            before->frames.last = last;
        if (last + 1 == first && after)
            after->frames.first = first;
        if (after && (!before || after->frames.last > before->frames.last))
            before = after;
    }
}

int startOf(const Contact &contact)
{
    return contact.frames.first;
}

/// Whether, shortly before or after the contact, this foot rests where it does then and the other rests well below.
bool isSteppedOnto(const Subject &subject, const Feet &feet, const Contact &contact)
{
    const int reach = subject.framesIn(0.6);
    const int span = subject.framesIn(0.08);
    const int last = std::min(contact.frames.last + reach, subject.frameCount() - 1 - span);
    for (int frame = std::max(contact.frames.first - reach, 0); frame <= last; ++frame) {
        const auto rests = [&](const Foot &foot) {
            const std::vector<Vector3> &end = foot.tracks.back();
            return (end[frame + span] - end[frame]).norm() * subject.motion.fps / span < restSpeed * subject.scale;
        };
        const double own = feet.sides[contact.side].heights[frame] / subject.scale;
        const std::vector<Vector3> &toe = feet.sides[contact.side].tracks.back();
        const Vector3 away = toe[frame] - toe[(contact.frames.first + contact.frames.last) / 2];
        if (away.norm() < 0.04 * subject.scale &&
            feet.sides[1 - contact.side].heights[frame] / subject.scale < own - 0.07 &&
            std::ranges::all_of(feet.sides, rests))
            return true;
    }
    return false;
}

} // namespace

std::vector<Contact> contactsOf(const Subject &subject, const Feet &feet)
{
    if (subject.contacts)
        return *subject.contacts;
    if (subject.frameCount() < 2)
        return {};
    std::array gaits{Gait(subject, feet, 0), Gait(subject, feet, 1)};
    allowGliding(subject, gaits);
    std::vector<Contact> rests;
    for (int side = 0; side < 2; ++side) {
        std::vector<bool> isDown(subject.frameCount() - 1);
        for (const auto &runs : {restsOf(subject, feet, gaits[side], gaits[1 - side]),
                                 skatesOf(subject, feet, side, gaits[side], gaits[1 - side])}) {
            for (const FrameRange steps : runs)
                std::fill_n(isDown.begin() + steps.first, steps.count(), true);
        }
        for (const FrameRange steps : runsOf({0, subject.frameCount() - 2}, [&](int step) { return isDown[step]; }))
            rests.push_back({side, steps});
    }
    std::ranges::stable_sort(rests, {}, startOf);
    closeGaps(subject, feet, gaits, rests);

    // From steps to the frames at their ends.
    std::vector<Contact> contacts;
    std::array<int, 2> latest{-1, -1};
    for (const auto &[side, steps] : rests) {
        if (latest[side] < 0 || contacts[latest[side]].frames.last < steps.first) {
            latest[side] = static_cast<int>(contacts.size());
            contacts.push_back({side, steps});
        }
        contacts[latest[side]].frames.last = steps.last + 1;
    }
    return contacts;
}

std::vector<bool> onPlatforms(const Subject &subject, const Feet &feet, const std::vector<Contact> &contacts)
{
    std::vector<bool> raised(contacts.size());
    if (contacts.empty())
        return raised;
    std::vector<double> heights(contacts.size());
    std::ranges::transform(contacts, heights.begin(), [&](const Contact &contact) {
        return quantileIn(feet.sides[contact.side].heights, contact.frames, 0.5) / subject.scale;
    });
    const bool meetsFloor = std::ranges::any_of(heights, [](double height) { return std::abs(height) < 0.04; });
    const double ground = meetsFloor ? 0 : quantile(heights, 0.1);
    const auto isHigh = [&](int at) { return heights[at] > ground + 0.08; };
    for (const FrameRange run : runsOf({0, static_cast<int>(contacts.size()) - 1}, isHigh)) {
        bool isPlatform = false;
        for (int at = run.first; at <= run.last && !isPlatform; ++at)
            isPlatform = heights[at] > ground + highestFloat || isSteppedOnto(subject, feet, contacts[at]);
        std::fill_n(raised.begin() + run.first, run.count(), isPlatform);
    }
    // Feet that hang from a seat carry no weight, and have no need of the floor.
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const auto stands = [&](int frame) {
            return feet.sides[contacts[at].side].stance(frame, subject.scale) > standing;
        };
        raised[at] = raised[at] || (heights[at] > 0.02 && runsOf(contacts[at].frames, stands).empty());
    }
    return raised;
}

} // namespace marey::animation::repair
