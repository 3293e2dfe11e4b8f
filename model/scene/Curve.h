#pragma once

#include "model/base/Shared.h"

#include <QJsonObject>
#include <QString>

#include <optional>
#include <vector>

namespace marey::scene {

/// How a key's slopes are found, on curve types that use slopes. Other types keep them unused.
enum class Handles {
    Automatic, ///< Left to the curve type
    Flat,      ///< Both zero
    Linear,    ///< Pointing at the neighbouring keys
    Aligned,   ///< Set by hand, and equal
    Broken,    ///< Set by hand, each on its own
};

/// How the curve goes from a key to the next, on curve types that use slopes.
enum class Leaving { Smooth, Linear, Stepped };

/// A weighted handle's length, as a share of the time to the neighbouring key.
inline constexpr Interval validWeight{0.01, 1};

/// The length that a handle has while it is not weighted.
inline constexpr double usualWeight = 1.0 / 3;

struct Key {
    /// Seconds.
    double time = 0;
    double value = 0;
    Handles handles = Handles::Automatic;
    /// Value per second. Zero unless the handles are Aligned or Broken.
    double slopeIn = 0;
    double slopeOut = 0;

    Leaving leaves = Leaving::Smooth;
    /// Both are in validWeight if the handles are weighted, and otherwise zero.
    double weightIn = 0;
    double weightOut = 0;

    bool isWeighted() const { return weightIn > 0; }

    void setHandles(Handles kind, double in, double out)
    {
        handles = kind;
        slopeIn = in;
        slopeOut = out;
    }

    bool operator==(const Key &) const = default;
};

/// What a curve does before its first key and after its last.
enum class Extension {
    Hold,   ///< Stays constant
    Wrap,   ///< The keys repeat, with the animation's length as the period
    Cycle,  ///< The span from the first key to the last repeats
    Offset, ///< As Cycle, each repeat carrying on from the last value
};

/// The authored keys of one channel. On a captured channel they are an offset over the samples.
struct Curve {
    /// The id of a CurveEvaluator.
    QString type = QStringLiteral("hermite");
    /// In rising time, more than sameTime apart.
    std::vector<Key> keys;
    Extension extension = Extension::Hold;
    /// A muted curve is kept but has no effect.
    bool muted = false;
    /// Every other member that the curve has in a file: the parameters of this type and of the types it had before,
    /// and whatever this version does not know.
    QJsonObject parameters;

    /// The index of the key at this time.
    std::optional<int> keyAt(double time) const;
    /// Adds the key in order, in place of any at its time.
    void insert(const Key &key);

    bool operator==(const Curve &) const = default;
};

using CurvePtr = Shared<Curve>;

/// The type that a channel's curve starts with.
inline QString usualCurveType(const QString &channel)
{
    return channel == u"visible" ? QStringLiteral("step") : Curve().type;
}

} // namespace marey::scene
