#pragma once

#include "particles/math/Vec.h"

#include <array>
#include <span>

namespace marey::particles {

/// One force node at one moment, in world space.
struct Field {
    enum class Shape { Uniform, Waves, Point, Axis };

    /// Pushes across the way that it varies, so it stirs particles and never gathers them.
    struct Wave {
        Vec3f turnsPerMetre;
        float phase = 0;
        Vec3f force;

        bool operator==(const Wave &) const = default;
    };

    Shape shape = Shape::Uniform;
    Vec3f centre;
    /// Of a Uniform field's force, or of an Axis.
    Vec3f direction;
    float strength = 0;
    /// Towards an Axis.
    float pull = 0;
    /// The distance from a Point or an Axis at which it is strongest.
    float radius = 1;
    std::array<Wave, 8> waves{};

    bool operator==(const Field &) const = default;
};

/// The sum, in newtons.
template <typename F>
MAREY_INLINE Vec<F> forceAt(std::span<const Field> fields, const Vec<F> &point)
{
    Vec<F> sum;
    for (const Field &field : fields) {
        Vec<F> inward = field.centre - point;
        const auto falloff = [&] { return 2 * field.radius / (dot(inward, inward) + field.radius * field.radius); };
        switch (field.shape) {
        case Field::Shape::Uniform:
            sum += field.direction * field.strength;
            break;
        case Field::Shape::Waves:
            for (const Field::Wave &wave : field.waves)
                sum += wave.force * sinTurns(dot(wave.turnsPerMetre, inward) + wave.phase);
            break;
        case Field::Shape::Point:
            sum += inward * (field.strength * falloff());
            break;
        case Field::Shape::Axis:
            inward -= field.direction * dot(field.direction, inward);
            sum += (cross(inward, field.direction) * field.strength + inward * field.pull) * falloff();
            break;
        }
    }
    return sum;
}

} // namespace marey::particles
