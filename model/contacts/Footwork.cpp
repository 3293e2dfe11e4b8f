#include "model/contacts/Footwork.h"

#include "model/contacts/FootMotion.h"
#include "model/contacts/Stances.h"

namespace marey::animation {

namespace {

/// An adult's metres. A capture's own errors part two feet on one floor by less than the lowest stair, and two landings
/// by less than the lowest box that is jumped onto.
constexpr double lowestStair = 0.07;
constexpr double lowestBox = 0.16;
/// Feet that stand exactly can tell a kerb this low.
constexpr double lowestKerb = 0.025;

/// A foot whose knee is down bears nothing.
std::vector<Stance> withoutKneeling(const std::vector<Stance> &stances, const std::vector<Support> &supports,
                                    int frameCount)
{
    std::array kneels{FrameMask(frameCount), FrameMask(frameCount)};
    for (const Support &support : supports) {
        if (support.part == Support::Part::Knee)
            kneels[support.side].set(support.frames);
    }
    std::vector<Stance> kept;
    for (const Stance &stance : stances) {
        for (const FrameRange run : runsOf(stance.frames, [&](int frame) { return !kneels[stance.side][frame]; }))
            kept.push_back({stance.side, run});
    }
    std::ranges::stable_sort(kept, {}, [](const Stance &stance) { return stance.frames.first; });
    return kept;
}

/// Tells stances on ground of their own from those of a body that floats or sinks. A stair shows as both feet down at
/// different heights; a body that drifts takes both along.
class Landings
{
public:
    Landings(const BodyTracks &tracks, const std::vector<Stance> &stances, const Plane &fitted);

    std::vector<bool> ownGround() const;

private:
    double heightAt(int side, int frame) const
    {
        return m_plane.heightOf(footholdAt(m_tracks, side, frame)) / m_tracks.scale;
    }
    double floorLevel() const;
    /// For each stance, whether the body steps or jumps between it and one that is well below.
    void findRisers();

    const BodyTracks &m_tracks;
    const std::vector<Stance> &m_stances;
    Plane m_plane;
    /// An adult's metres: the least difference between the feet that is one of the ground.
    double m_leastRise;
    /// By stance: an adult's metres over the plane.
    std::vector<double> m_heights;
    std::vector<bool> m_isAtStair;
    std::vector<bool> m_isJumpedOnto;
};

Landings::Landings(const BodyTracks &tracks, const std::vector<Stance> &stances, const Plane &fitted)
    : m_tracks(tracks),
      m_stances(stances),
      m_leastRise(std::lerp(lowestStair, lowestKerb, exactnessOf(tracks, stances))),
      m_isAtStair(stances.size()),
      m_isJumpedOnto(stances.size())
{
    // A floor that is all but level is best told by its proper height.
    if (fitted.slope.norm() > 0.02)
        m_plane = fitted;
    for (const auto &[side, frames] : stances) {
        std::vector<double> own(frames.count());
        for (int frame = frames.first; frame <= frames.last; ++frame)
            own[frame - frames.first] = heightAt(side, frame);
        m_heights.push_back(quantile(std::move(own), 0.5));
    }
    findRisers();
}

void Landings::findRisers()
{
    std::array<int, 2> latest{-1, -1};
    for (int at = 0; at < std::ssize(m_stances); ++at) {
        const auto [side, frames] = m_stances[at];
        const int other = latest[1 - side];
        const int same = std::exchange(latest[side], at);
        const auto endOf = [&](int stance) { return stance < 0 ? -1 : m_stances[stance].frames.last; };
        if (endOf(other) >= frames.first) {
            const int both = (frames.first + std::min(frames.last, endOf(other))) / 2;
            const double rise = m_heights[at] - m_heights[other];
            const double apart = heightAt(side, both) - heightAt(1 - side, both);
            if (std::abs(rise) > m_leastRise && (rise < 0 ? -apart : apart) > m_leastRise)
                m_isAtStair[at] = m_isAtStair[other] = true;
        } else if (const int before = endOf(other) > endOf(same) ? other : same;
                   before >= 0 && std::abs(m_heights[at] - m_heights[before]) > lowestBox) {
            const int middle = (std::min(endOf(before), frames.first) + frames.first) / 2;
            if (detector::isInFlight(m_tracks, {middle, middle}))
                m_isJumpedOnto[m_heights[at] > m_heights[before] ? at : before] = true;
        }
    }
}

double Landings::floorLevel() const
{
    const auto isOnPlane = [](double height) { return std::abs(height) < detector::unevenness; };
    // A take may start or end with a foot that is only just on the floor.
    bool meetsPlane = std::ranges::any_of(m_heights, isOnPlane);
    for (const int frame : {0, m_tracks.frameCount - 1})
        meetsPlane = meetsPlane || isOnPlane(std::min(heightAt(0, frame), heightAt(1, frame)));
    // One who climbs most of the time, as on a ladder, says nothing of the floor.
    const double rough =
        meetsPlane || 2 * std::ranges::count(m_isAtStair, true) > std::ssize(m_stances) ? 0 : quantile(m_heights, 0.1);
    std::vector<double> near = m_heights;
    std::erase_if(near, [&](double height) { return std::abs(height - rough) > m_leastRise; });
    return near.empty() ? rough : quantile(std::move(near), 0.5);
}

std::vector<bool> Landings::ownGround() const
{
    const double floor = floorLevel();
    const FrameRange all{0, static_cast<int>(m_stances.size()) - 1};
    std::vector<bool> isOwn(m_stances.size());
    for (const int way : {1, -1}) {
        const auto away = [&](int at) { return way * (m_heights[at] - floor); };
        // From where it leaves the floor, so that the foot of a ramp belongs to it.
        for (const FrameRange run : runsOf(all, [&](int at) { return away(at) > 0.02; })) {
            // One foot that is always a little high is the rig's fault, and no kerb.
            const double least = run.count() > 1 ? m_leastRise : lowestStair;
            const auto tells = [&](int at) {
                return away(at) > least &&
                       (m_isAtStair[at] || (way > 0 && (m_isJumpedOnto[at] || away(at) > detector::highestFloat)));
            };
            if (!runsOf(run, tells).empty())
                std::fill_n(isOwn.begin() + run.first, run.count(), true);
        }
    }
    // Feet that hang from a seat carry no weight, and have no need of the floor.
    for (int at = 0; at <= all.last; ++at) {
        const auto stands = [&](int frame) {
            return m_tracks.extension(m_stances[at].side, frame) > detector::standing;
        };
        isOwn[at] = isOwn[at] || (m_heights[at] > 0.02 && runsOf(m_stances[at].frames, stands).empty());
    }
    return isOwn;
}

} // namespace

Footwork::Footwork(BodyTracks body, const std::optional<std::vector<Stance>> &given, bool isFlat)
    : tracks(std::move(body)),
      supports(detectSupports(tracks)),
      stances(given ? *given : withoutKneeling(detectStances(tracks), supports, tracks.frameCount))
{
    if (stances.empty())
        return;
    for (const auto &[side, frames] : stances)
        heights.push_back(quantileIn(tracks.feet[side].heights, frames, 0.5));
    const FloorFit ofAll = fitFloor(tracks, stances, isFlat);
    ramp = ofAll.ramp;
    hasOwnGround = ramp > 0 ? std::vector(stances.size(), true) : Landings(tracks, stances, ofAll.plane).ownGround();

    std::vector<Stance> onFloor;
    for (std::size_t at = 0; at < stances.size(); ++at) {
        if (!hasOwnGround[at])
            onFloor.push_back(stances[at]);
    }
    if (!onFloor.empty())
        floor = onFloor.size() == stances.size() ? ofAll : fitFloor(tracks, onFloor, isFlat);
}

FrameMask Footwork::offFloor(int side) const
{
    FrameMask isOff(tracks.frameCount);
    int from = 0;
    bool leftOwnGround = false;
    for (std::size_t at = 0; at < stances.size(); ++at) {
        const FrameRange frames = stances[at].frames;
        if (stances[at].side != side)
            continue;
        if (leftOwnGround || hasOwnGround[at])
            isOff.set({std::min(from, frames.first), hasOwnGround[at] ? frames.last : frames.first - 1});
        leftOwnGround = hasOwnGround[at];
        from = frames.last + 1;
    }
    if (leftOwnGround)
        isOff.set({from, tracks.frameCount - 1});
    return isOff;
}

} // namespace marey::animation
