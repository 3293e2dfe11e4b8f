#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// A take as the places of its limbs about the hips, whichever way they face. The body must have legs.
class Postures
{
public:
    Postures(const Skeleton &skeleton, const Motion &motion);

    int count() const { return static_cast<int>(m_passes.size()); }
    double legLength() const { return m_legLength; }

    /// How often one foot overtakes the other.
    int passes(FrameRange frames) const { return m_passes[frames.last] - m_passes[frames.first]; }
    /// How often the feet stop moving apart, or together, across the body.
    int sideSteps(FrameRange frames) const { return m_sideSteps[frames.last] - m_sideSteps[frames.first]; }

    double turn(FrameRange frames) const { return wrapped(m_headings[frames.last] - m_headings[frames.first]); }
    /// How far the hips go over the ground, with +Z for the way that they face meanwhile.
    Vector3 travel(FrameRange frames) const;

    double squaredDistance(int a, int b) const { return (m_places.col(a) - m_places.col(b)).squaredNorm(); }
    /// The mean squared distance between poses half of these frames apart.
    double spread(FrameRange frames) const;
    /// The same between any two poses of the take.
    double spread() const
    {
        return 2 * (m_places.colwise() - m_places.rowwise().mean()).squaredNorm() / count() + 1e-12;
    }
    /// The mean squared size of a pose.
    double size() const { return m_places.squaredNorm() / count(); }

    /// How many frames the motion would need to get from the last pose to the first.
    double framesToClose() const;

private:
    double m_legLength = 0;
    Eigen::MatrixXd m_places;
    Positions m_hips;
    std::vector<double> m_headings;
    std::vector<int> m_passes;
    std::vector<int> m_sideSteps;
};

} // namespace marey::animation
