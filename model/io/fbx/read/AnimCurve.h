#pragma once

#include "model/base/Timing.h"
#include "model/io/fbx/read/Objects.h"

namespace marey::io::fbx {

/// One number through time, with its tangents worked out as Autodesk's programs do.
class AnimCurve
{
public:
    /// Throws a Failure on bad input.
    AnimCurve(const Record &record, const Objects &objects);

    bool isEmpty() const { return m_keys.empty(); }
    /// These need a key. Times are seconds.
    double valueAt(double time) const;
    Interval span() const { return {m_keys.front().time, m_keys.back().time}; }
    /// Whether it only ever jumps from one value to the next.
    bool steps() const;

private:
    /// A handle reaches `weight` of the way to the next key on its side.
    struct Tangent {
        double slope = 0;
        double weight = 1.0 / 3;
    };

    struct Key {
        double time = 0;
        double value = 0;
        int flags = 0;
        Tangent in;
        Tangent out;
    };

    /// What it does before its first key, or after its last.
    struct Beyond {
        explicit Beyond(const Record &record);

        char mode;
        double repeats;
    };

    void solveTangents(std::size_t at, const std::array<float, 4> &data);
    double automaticSlope(std::size_t at, double bias) const;
    double valueWithin(double time) const;

    std::vector<Key> m_keys;
    Beyond m_before;
    Beyond m_after;
};

} // namespace marey::io::fbx
