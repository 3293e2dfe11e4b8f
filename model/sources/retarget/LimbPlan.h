#pragma once

#include "model/animation/Motion.h"
#include "model/sources/retarget/Body.h"

namespace marey::animation::retarget {

/// Frames in which a foot or a hand is on the ground, and the height of that in the character's metres.
struct Hold {
    FrameRange frames;
    double ground = 0;
    /// By its frame, for one that glides along as it was copied: its height over that ground. Otherwise empty.
    std::vector<double> glide;
};

/// Where one foot or hand of a figure is to be at each frame: rolling on its sole without slipping while it holds, and
/// in between as it was copied, eased from one correction to the next and clear of the ground.
class LimbPlan
{
public:
    /// The holds rise and do not overlap. `belt` is the metres a frame that the ground moves under one who walks in
    /// place. With `staysAbove` it is kept over the ground from any depth.
    LimbPlan(const Body &body, bool isLeg, int side, std::vector<Hold> holds, Vector3 belt, bool staysAbove, double fps,
             int frameCount);

    /// These are the steps, in order. This one is given each frame of the copied motion.
    void record(int frame, const ModelPose &model);
    /// For a foot: lays it flat where it is nearly so, keeps it from swivelling, and bends the toes as the heel rises.
    void settle();
    /// Finds where it is while it holds.
    void pin();
    /// Adds, with its weight, the metres by which the pelvis should rise for the limb to keep its bend.
    void voteOnRise(std::vector<double> &sums, std::vector<double> &weights) const;
    /// Raises `excess` to the metres by which these rises would overstretch it.
    void limitRise(const std::vector<double> &rises, std::vector<double> &excess) const;
    /// Finds where it is at every other frame. False if it need not be moved at all.
    bool swing(const std::vector<double> &rises);
    /// `model` is as for Planter::plant. It also notes how the shin has turned, for the steps from `pin` on to be
    /// repeated.
    void plant(int frame, Pose &local, ModelPose &model);

    /// Whether it holds, or ever comes near the floor. Otherwise it needs no more steps.
    bool nearsGround() const;
    /// Whether repeating them gains anything.
    bool followsShin() const { return m_sole.followsShin(); }

private:
    /// The limb as it was copied.
    struct Copied {
        Vector3 root;
        Vector3 end;
        kinematics::TwoBones bones;
        /// Its bend, kept a little above zero, since a knee cannot be solved through straight.
        double bend = 0;
    };

    int frameCount() const { return static_cast<int>(m_copied.size()); }
    void pin(const Hold &hold);
    double leastBend(int frame) const;
    double bendFor(int frame, double rise) const;
    std::vector<double> liftsOverGround() const;
    void calm(const std::vector<double> &rises);

    const Body &m_body;
    const Planter &m_planter;
    const Sole &m_sole;
    const Limb &m_limb;
    int m_side;
    std::vector<Hold> m_holds;
    std::vector<FrameRange> m_runs;
    Vector3 m_belt;
    bool m_staysAbove;
    double m_fps;
    /// By frame.
    std::vector<Copied> m_copied;
    std::vector<Sole::Turns> m_turns;
    Positions m_goals;
    std::vector<double> m_bends;
};

} // namespace marey::animation::retarget
