#pragma once

#include "model/contacts/Passage.h"
#include "model/sources/FadeRig.h"
#include "model/sources/FootChange.h"

namespace marey::animation {

/// The way from one motion into another.
class Crossfade
{
public:
    enum class Join {
        Plain,   ///< A blend of the two poses, which carries the figure to where the incoming one is
        InPlace, ///< The two are near each other, and the feet keep their contacts
        LinedUp, ///< The same, once the incoming motion is turned and moved to carry on from the outgoing one
    };

    /// A motion, and the times at which it can be looked at.
    struct Side {
        Passage::Poser pose;
        Interval times;
    };

    /// The rig must outlive it. `times` may be an instant, for a cut.
    Crossfade(const FadeRig &rig, const Side &from, const Side &to, Interval times, Join join);

    const Interval &times() const { return m_times; }

    /// Turns and moves a pose of the incoming motion, if that lines up.
    void lineUp(Pose &incoming, ModelPose &scratch) const;

    /// Blends a pose that has been lined up into the outgoing `pose`, at a time within the fade.
    void blend(double time, const Pose &incoming, Pose &pose, ModelPose &scratch) const;

private:
    /// The outgoing and the incoming pose at one time.
    using Meeting = std::array<ModelPose, 2>;
    using Feet = std::array<FootInFade, 2>;

    void findWideTurns(std::vector<std::vector<Quaternion>> gaps);
    void findPlacement(std::vector<Meeting> &meetings);
    void shiftIncoming(std::vector<Meeting> &meetings, const Quaternion &turn, const Vector3 &shift);
    Feet contactsIn(const Side &from, const Side &to, int count) const;
    void planFeet(std::vector<Meeting> &meetings, Feet feet);
    void planPelvis(const std::vector<Meeting> &meetings);
    Vector3 hipsAt(const ModelPose &from, const ModelPose &to, double share) const;
    FootTarget footAt(int side, const ModelPose &from, const ModelPose &to, double share) const;

    const FadeRig &m_rig;
    Interval m_times;
    Join m_join;
    Quaternion m_turn = Quaternion::Identity();
    Vector3 m_shift = Vector3::Zero();
    /// Evenly through the fade: what is added to a plain blend of the hips' places. It may be empty.
    std::vector<Vector3> m_detours;
    /// The bones whose two poses come to be over half a turn apart, where the shortest arc would flip. Each has the
    /// turns from one to the other, evenly through the fade.
    std::vector<std::pair<int, std::vector<Quaternion>>> m_wideTurns;
    std::optional<std::array<FootChange, 2>> m_feet;
    /// Radians of each knee, at the start and at the end.
    std::array<std::array<double, 2>, 2> m_endBends{};
};

} // namespace marey::animation
