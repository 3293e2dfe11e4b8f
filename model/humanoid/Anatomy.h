#pragma once

#include "model/humanoid/JointName.h"

namespace marey::animation {

/// A skeleton with its measurements, from which its parts are recognised. It refers to the skeleton and the poses.
struct Anatomy {
    /// There must be a pose.
    Anatomy(const Skeleton &bones, PositionFrames posed);

    const Skeleton &skeleton;
    PositionFrames poses;
    /// A pose that is known to stand along Y, on the floor at zero; or empty.
    Positions standing;
    std::vector<JointName> names;
    std::vector<std::vector<int>> children;
    /// From each bone's parent.
    std::vector<double> lengths;
    /// From each bone's parent, along the skeleton, to the furthest tip below it.
    std::vector<double> reaches;
    /// The longest reach that a sibling matches: about a leg's. A lone long bone, as from a floor marker, is left out.
    double size = 0;

    /// The median over the poses.
    double distance(int a, int b) const;
    /// Along the skeleton, from a bone to one below it.
    double lengthBetween(int above, int bone) const;
    /// Whether the bone starts where its parent does.
    bool isOnParent(int bone) const { return lengths[bone] <= 0.005 * size; }
    /// The bone, and from there on always the child that reaches furthest.
    std::vector<int> chainFrom(int bone) const;
};

/// A long branch with two long bones in a row.
struct FoundLimb {
    Limb joints;
    /// Its first bone below the fork that it hangs from.
    int base = noBone;
    double upperLength = 0;
    double lowerLength = 0;
    /// By its names: above zero for a leg and below for an arm.
    int legVotes = 0;
    /// By its names: above zero for the left and below for the right.
    int leftVotes = 0;

    double length() const { return upperLength + lowerLength; }
};

/// The bones' lengths decide which joint is the knee or the elbow, because rigs use the same words for different
/// joints. Names settle what the lengths leave open.
std::vector<FoundLimb> findLimbs(const Anatomy &anatomy);

} // namespace marey::animation
