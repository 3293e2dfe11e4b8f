#pragma once

#include "model/animation/PoseSource.h"
#include "model/sources/retarget/Grounding.h"

namespace marey::animation::retarget {

/// How well a motion has been put on a character, in its own metres.
struct Quality {
    int contacts = 0;
    /// The mean, over the feet's contacts, of how far the stillest point of the sole travels.
    double drift = 0;
    /// The furthest that a sole goes under the floor.
    double depth = 0;
    /// The mean radians between a bone of the arms or the legs and the source's.
    double limbError = 0;
    /// Metres a second over the ground.
    double speed = 0;
};

/// The ways that the eight bones of a figure's limbs point.
using LimbWays = std::array<Eigen::Vector3f, 8>;
LimbWays limbWaysOf(const HumanoidMap &body, const ModelPose &model);

/// Measures the finished poses of a figure, one frame after another. It trusts nothing that was planned but the
/// contacts.
class Gauge
{
public:
    /// Both must outlive it. The first frame that it is shown is `firstFrame` of the holds.
    Gauge(const Body &body, const Holds &holds, double fps, int firstFrame);

    void add(const ModelPose &model, const LimbWays &source);

    Quality quality() const;
    /// In seconds from the first frame, and in the figure's axes.
    const std::vector<Footprint> &footprints() const { return m_prints; }

private:
    struct Tracked {
        Points points;
        Vector3 ankle;
        std::size_t hold = 0;
        /// Its place among the prints, and how flat it was there.
        std::size_t print = 0;
        double flatness = 0;
    };

    void addFoot(int side, const ModelPose &model);

    const Body &m_body;
    const Holds &m_holds;
    double m_fps;
    int m_firstFrame;
    std::array<Tracked, 2> m_feet;
    Points m_before;
    Positions m_path;
    std::vector<Footprint> m_prints;
    Quality m_sums;
};

} // namespace marey::animation::retarget
