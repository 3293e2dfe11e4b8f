#pragma once

#include "model/sources/walk/Stand.h"

namespace marey::animation {

/// A blend of gaits, and what it takes to make that suit a pace.
struct Mix {
    struct Share {
        const Gait *gait = nullptr;
        double weight = 0;
    };

    /// The weights are above zero, and add up to 1.
    std::span<const Share> shares() const { return {all.data(), count}; }
    const Gait &chief() const { return *std::ranges::max(shares(), {}, &Share::weight).gait; }

    std::array<Share, 8> all;
    std::size_t count = 0;

    /// From 0 where it should walk to 1 where it should run.
    double running = 0;
    /// How much of that its gaits lack: 1 if a walk has to do for a run, and -1 if a run has to do for a walk.
    double lack = 0;
    /// Metres a cycle, and the same against its gaits' own.
    double stride = 0;
    double stretch = 1;
};

/// All that a character can do on a path: gaits for several speeds and directions, and a way to stand.
class Repertoire
{
public:
    /// There is a gait, and the first has the first say. They are fitted, and have one mover, as any idle has.
    explicit Repertoire(std::vector<std::shared_ptr<const Gait>> gaits, const Loop *idle = nullptr);

    const Gait &first() const { return *m_gaits.front(); }
    const Stand &stand() const { return m_stand; }
    double legLength() const { return first().planter().leg(0).length; }

    /// Radians from the way that it goes to the way that it faces when nothing turns it: zero, unless no gait goes
    /// forwards.
    double facing() const;

    /// It is continuous in the pace.
    Mix mixAt(const Course::Pace &pace) const;
    StancePhases stance(int side, const Course::Pace &pace) const;

    /// The course that suits it, but for the path's own speed, scale and times. It refers to this.
    Course::Options courseOptions(const std::function<double(double time)> &turn = {}) const;

private:
    /// The gaits that go one way, in rising speed.
    struct Group {
        double direction = 0;
        std::vector<const Gait *> walks;
        std::vector<const Gait *> runs;
        /// The speeds between which it changes from walking to running.
        Interval change;
    };

    void add(const Group &group, double weight, const Course::Pace &pace, Mix &mix) const;

    std::vector<std::shared_ptr<const Gait>> m_gaits;
    Stand m_stand;
    std::vector<Group> m_groups;
};

} // namespace marey::animation
