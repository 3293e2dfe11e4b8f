#include "model/motion/Skeleton.h"

#include <algorithm>
#include <cmath>

namespace marey::motion {

bool isWithin(const Skeleton &skeleton, int point, int ancestor)
{
    while (point > ancestor)
        point = skeleton[point].parent;
    return point == ancestor && ancestor != noPoint;
}

int commonAncestor(const Skeleton &skeleton, int a, int b)
{
    while (a != b) {
        int &later = a > b ? a : b;
        later = skeleton[later].parent;
    }
    return a;
}

double quantile(std::vector<double> values, double share)
{
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

} // namespace marey::motion
