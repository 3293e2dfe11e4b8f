#pragma once

#include "model/sources/retarget/Figure.h"

namespace marey::animation::retarget {

/// Spreads the roll of each hand, foot, upper arm and thigh along the limb, so that the skin does not pinch. A twist
/// joint is any that lies on the line of a limb's bone, and each takes the share of the stretch that it covers. No
/// joint moves.
class Twists
{
public:
    explicit Twists(const Figure &figure);

    /// By bone: whether it may be turned, or must be turned back against one that is.
    const std::vector<bool> &turned() const { return m_isTurned; }
    /// For each frame in order, since a roll is followed through half a turn.
    void spread(ModelPose &model);

private:
    struct Segment {
        /// The roll is that of `outer` against `inner`, about `axis`.
        int inner;
        int outer;
        Vector3 axis;
        /// Bones, each with the share of the roll that is added to it.
        std::vector<std::pair<int, double>> shares;
        double roll = 0;
    };

    std::vector<Segment> m_segments;
    std::vector<bool> m_isTurned;
};

} // namespace marey::animation::retarget
