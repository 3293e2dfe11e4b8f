#pragma once

#include "model/base/Shared.h"
#include "model/kinematics/Rotation.h"

#include <array>
#include <vector>

namespace marey::animation {

/// One number for each key of a track.
using Samples = Shared<std::vector<double>>;

enum class Interpolation {
    Step,   ///< A key holds until the next
    Linear, ///< Straight lines; for a rotation, the shortest arc, whatever its angles do
    Cubic,  ///< Hermite curves through each component, with the keys' slopes
};

/// The keys of one property of one joint. It holds its first key before them and its last after them.
///
/// Components are kept apart, so that a capture's columns come back digit for digit, and an edit of one shares the
/// rest.
struct Track {
    enum class Type {
        Scalar,
        Vector,
        Euler,      ///< Degrees about X, Y and Z, in the joint's rotation order
        Quaternion, ///< x, y, z and w, all present, about the same axes
    };

    /// Whether it has a number for each frame of its clip and each of its channels, as a capture has.
    bool isSampled() const { return !times && interpolation == Interpolation::Linear && type != Type::Quaternion; }

    /// `frame`, here and below, is one of a clip of `fps`, with its fraction. The component must be present.
    double valueAt(int component, double frame, double fps) const;
    /// Of a rotation track. `rest` gives the angles that it lacks, in degrees.
    kinematics::Quaternion rotationAt(double frame, double fps, kinematics::RotationOrder order,
                                      const kinematics::Vector3 &rest) const;
    /// The same as angles: an Euler key's own, and between keys continuous with the nearest.
    kinematics::Vector3 anglesAt(double frame, double fps, kinematics::RotationOrder order,
                                 const kinematics::Vector3 &rest) const;

    /// Multiplies a component's values and slopes.
    void scale(int component, double factor);

    bool operator==(const Track &) const = default;

    Type type = Type::Scalar;
    /// Metres or degrees. A component that is empty keeps the joint's rest value.
    std::array<Samples, 4> values;
    /// The keys' rising times in the clip's seconds. Empty if there is a key on each of its frames.
    Samples times;
    Interpolation interpolation = Interpolation::Linear;
    /// For cubic keys: the value per second with which each is reached and left.
    std::array<Samples, 4> slopesIn;
    std::array<Samples, 4> slopesOut;
};

/// The straight line between the samples either side of `frame`, which lies within them.
inline double interpolate(const std::vector<double> &samples, double frame)
{
    const auto before = static_cast<std::size_t>(frame);
    const double fraction = frame - static_cast<double>(before);
    return fraction == 0 ? samples[before] : samples[before] + fraction * (samples[before + 1] - samples[before]);
}

/// With each number multiplied by `factor`, and then `shift` added. None stay none.
Samples mapped(const Samples &samples, double factor, double shift = 0);

} // namespace marey::animation
