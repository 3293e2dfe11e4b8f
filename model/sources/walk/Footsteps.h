#pragma once

#include "model/contacts/Foot.h"
#include "model/contacts/Planter.h"
#include "model/sources/walk/Course.h"

namespace marey::animation {

/// When a foot lands and leaves, in cycles. The left foot's stance is centred near a quarter, and the right's near
/// three quarters.
struct StancePhases {
    double on = 0;
    double off = 0;
    /// When, after landing, one of its joints is still.
    double still = on;
    /// Metres ahead of the body that its footprint is when it stands under the hip.
    double standing = 0;
};

/// The phase at which the body passes over a foot's first footprint.
constexpr double midStance(int side)
{
    return 0.25 + 0.5 * side;
}

/// Where each foot is put down along a course. A footprint is the placement of the body as it passes over it, so a
/// foot has the same offset from all of them.
class Footsteps
{
public:
    struct State {
        Footing footing() const { return isPlanted ? Footing::Planted : Footing::Lifted; }

        /// A footprint, or on the way from one to the next.
        Placement print;
        bool isPlanted = true;
        /// How far through the stance or the swing, from 0 to 1.
        double share = 0;
        /// Metres forwards from one footprint to the next: of this swing, or of those either side of this stance in
        /// turn.
        double stride = 0;
    };

    /// At a rest both feet are down, and no further from the body than `stagger` metres. However fast it walks, a foot
    /// stays down until the other has been still for `overlap` seconds, if that is above zero.
    Footsteps(const Course &course, const std::array<StancePhases, 2> &stances, double stagger, double overlap = 0);

    State at(int side, double phase) const;
    /// `heel` and `toe` are in the axes of a footprint; `scale` gives their size at a time.
    void appendPrints(const Course &course, int side, const Vector3 &heel, const Vector3 &toe,
                      const std::function<double(double)> &scale, std::vector<Footprint> &prints) const;

private:
    struct Step {
        StancePhases stance;
        Placement print;
        /// To the next.
        double stride = 0;
    };

    std::array<std::vector<Step>, 2> m_steps;
};

/// A foot's target, given about its origin, in the axes of the body. The origin is at `offset` from the footprint, and
/// all three have the body's scale.
FootTarget targetFrom(const Placement &body, const Placement &print, const Vector3 &offset, const FootTarget &own);

} // namespace marey::animation
