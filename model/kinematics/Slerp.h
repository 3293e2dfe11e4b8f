#pragma once

#include "model/kinematics/Math.h"

#include <array>

namespace marey::kinematics {

/// Spherical interpolation by one fraction, of many pairs of rotations.
///
/// The weight sin(t a) / sin(a) is a power series in cos(a) - 1 whose coefficients depend only on t. Neighbouring
/// samples of a capture are so close that a few terms are exact to rounding, and no arc cosine or sine is needed.
class Slerp
{
public:
    explicit Slerp(double fraction) : m_fraction(fraction)
    {
        const Eigen::Array2d t(1 - fraction, fraction);
        m_terms[0] = t;
        for (int i = 1; i < termCount; ++i)
            m_terms[i] = m_terms[i - 1] * (t * t - i * i) * (1.0 / (i * (2 * i + 1)));
    }

    /// On the shortest arc.
    Quaternion operator()(const Quaternion &from, const Quaternion &to) const
    {
        const double x = from.dot(to) - 1;
        if (x < -0.01)
            return from.slerp(m_fraction, to);
        const double squared = x * x;
        const Eigen::Array2d weights =
            m_terms[0] + x * m_terms[1] +
            squared * (m_terms[2] + x * m_terms[3] + squared * (m_terms[4] + x * m_terms[5]));
        return Quaternion(weights[0] * from.coeffs() + weights[1] * to.coeffs());
    }

private:
    static constexpr int termCount = 6;

    double m_fraction;
    /// For `from` and for `to`.
    std::array<Eigen::Array2d, termCount> m_terms;
};

} // namespace marey::kinematics
