#include "model/animation/Skeleton.h"

#include <algorithm>
#include <cmath>

namespace marey::animation {

bool isWithin(const Skeleton &skeleton, int bone, int ancestor)
{
    while (bone > ancestor)
        bone = skeleton[bone].parent;
    return bone == ancestor && ancestor != noBone;
}

int commonAncestor(const Skeleton &skeleton, int a, int b)
{
    while (a != b) {
        int &later = a > b ? a : b;
        later = skeleton[later].parent;
    }
    return a;
}

std::optional<Vector3> RotationAxes::hinge() const
{
    if (std::ranges::count(has, true) != 1)
        return std::nullopt;
    return frame * Vector3::Unit(std::ranges::find(has, true) - has.begin());
}

int Skeleton::jointAbove(int bone) const
{
    do
        bone = bones[bone].parent;
    while (bone != noBone && !bones[bone].isJoint());
    return bone;
}

} // namespace marey::animation
