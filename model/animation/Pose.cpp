#include "model/animation/Pose.h"

namespace marey::animation {

void Pose::blend(const Pose &other, double share)
{
    for (std::size_t bone = 0; bone < rotations.size(); ++bone) {
        const double signedShare = rotations[bone].dot(other.rotations[bone]) < 0 ? -share : share;
        const Eigen::Vector4d sum =
            (1 - share) * rotations[bone].coeffs() + signedShare * other.rotations[bone].coeffs();
        // Neighbouring samples are so close that a series spares the root and the division.
        const double excess = sum.squaredNorm() - 1;
        const double shrink =
            std::abs(excess) < 1e-3 ? 1 + excess * (-0.5 + excess * (0.375 - 0.3125 * excess)) : 1 / sum.norm();
        rotations[bone].coeffs() = sum * shrink;
        translations[bone] += share * (other.translations[bone] - translations[bone]);
    }
    for (std::size_t bone = 0; bone < scales.size(); ++bone)
        scales[bone] += share * (other.scales[bone] - scales[bone]);
    for (std::size_t extra = 0; extra < extras.size(); ++extra)
        extras[extra] += share * (other.extras[extra] - extras[extra]);
    angles.clear();
}

} // namespace marey::animation
