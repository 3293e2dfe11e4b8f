#include "particles/springs/HangingChain.h"

namespace marey::particles {

namespace {

/// Where `isEnough` turns true, among all numbers above zero. Only arithmetic that is the same on every processor.
template <typename Test>
double threshold(Test isEnough)
{
    double low = 0;
    double high = 1;
    const auto unbounded = [](double share) { return share / (1 - share); };
    for (int round = 0; round < 40; ++round) {
        const double middle = (low + high) / 2;
        (isEnough(unbounded(middle)) ? high : low) = middle;
    }
    return unbounded((low + high) / 2);
}

} // namespace

std::vector<Vec3d> hangingChain(const Vec3d &from, const Vec3d &to, double chainLength, int links, const Vec3d &down)
{
    const Vec3d span = to - from;
    const Vec3d level = span - down * dot(span, down);
    const Vec3d across = length(level) > 1e-9 ? normalized(level) : perpendicular(down);

    // A link lies along its tension, whose level part is the same everywhere, and whose downward part falls by each
    // joint's weight. Both are in units of the chain's weight.
    const auto link = [&](int index, double sideways, double downwards) {
        return normalized(across * sideways + down * (downwards - (index + 0.5) / links), across) *
               (chainLength / links);
    };
    const auto reach = [&](double sideways, double downwards) {
        Vec3d sum;
        for (int index = 0; index < links; ++index)
            sum += link(index, sideways, downwards);
        return sum;
    };
    const auto downwardsFor = [&](double sideways) {
        const double ratio =
            threshold([&](double tried) { return dot(reach(sideways, tried - 1 / tried) - span, down) >= 0; });
        return ratio - 1 / ratio;
    };

    std::vector<Vec3d> joints(links + 1, from);
    if (length(span) < chainLength) {
        const double sideways =
            threshold([&](double tried) { return dot(reach(tried, downwardsFor(tried)) - span, across) >= 0; });
        const double downwards = downwardsFor(sideways);
        for (int index = 0; index < links; ++index)
            joints[index + 1] = joints[index] + link(index, sideways, downwards);
    }
    const Vec3d missing = to - joints.back();
    for (int index = 1; index <= links; ++index)
        joints[index] += missing * (static_cast<double>(index) / links);
    return joints;
}

} // namespace marey::particles
