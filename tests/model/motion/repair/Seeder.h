#pragma once

#include "model/eval/characters/Binding.h"
#include "tests/model/motion/repair/Motions.h"

#include <random>

namespace marey::test {

/// A scene with a fault put in, and what must be found. An empty joint may be any.
struct Seeded {
    scene::Scene scene;
    QString joint;
    FrameRange frames;
    double leastSize = 0;
    /// How many the scene had before.
    int ownFlips = 0;
};

/// Puts faults at random into a scene that is on its floor.
class Seeder
{
public:
    explicit Seeder(const scene::Scene &scene);

    /// One that anyone would see. Unset if the motion has no place for it.
    std::optional<Seeded> seed(Kind kind);
    /// A spike of 10 to 25 degrees in up to three frames, a degree of jitter, or one joint frozen.
    Seeded seedFaint(Kind kind);

    /// A smooth bump of random shape over this many frames, 10 to 40 degrees high and about a random axis.
    Seeded seedBump(int width);

private:
    int count() const { return m_scene.timing().allFrames().count(); }
    int framesIn(double seconds) const { return m_scene.timing().frameAt(seconds); }
    int between(int least, int most) { return std::uniform_int_distribution(least, most)(m_random); }
    const scene::Node &nodeAt(int point) const { return m_scene.node(m_figure.nodeOf(point)); }

    const scene::Node &someJoint();
    std::optional<Seeded> seedFoot(Kind kind);

    scene::Scene m_scene;
    eval::Binding m_figure;
    std::array<Footing, 2> m_feet;
    std::mt19937 m_random{11};
};

inline constexpr std::array seededKinds{Kind::Slide,  Kind::Penetration, Kind::Floating, Kind::Spike,
                                        Kind::Jitter, Kind::Flip,        Kind::Frozen,   Kind::TPose};

/// The ends of a finding that is not about feet or jitter may be `slack` frames off.
bool isFound(Kind kind, const Seeded &seeded, int slack = 0);

} // namespace marey::test
