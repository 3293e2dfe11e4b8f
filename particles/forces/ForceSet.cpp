#include "particles/forces/ForceSet.h"

#include "particles/Properties.h"
#include "particles/forces/ForceNodes.h"
#include "particles/math/Random.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

/// One node at one time.
struct Reading {
    SimulationHost &host;
    NodeHandle node;
    double time;

    float number(const QString &key) const { return static_cast<float>(Parameter(host, node, key).at(host, time)); }
    Affine<double> axes() const { return unscaled(toAffine(host.matrix(node, time))); }
};

Field wind(const Reading &node)
{
    const Vec3d direction = VectorParameter(node.host, node.node, "direction").at(node.host, node.time);
    return {.shape = Field::Shape::Uniform,
            .direction = toFloat(node.axes().direction(normalized(direction, {}))),
            .strength = node.number("strength")};
}

Field turbulence(const Reading &node)
{
    const Affine<double> axes = node.axes();
    const auto seed = static_cast<std::int64_t>(std::get<double>(node.host.stillValue(node.node, "seed")));
    const double size = node.number("size");
    const double turns = Parameter(node.host, node.node, "frequency").at(node.host, node.time) * node.time;
    Field field{.shape = Field::Shape::Waves, .centre = toFloat(axes.origin)};
    // A wave's mean square is a half, so this makes the strength the root mean square of the sum.
    const double amplitude = node.number("strength") * std::sqrt(2.0 / field.waves.size());
    std::uint64_t index = 0;
    for (Field::Wave &wave : field.waves) {
        Random random(seed, index++);
        const auto direction = [&] {
            return normalized(Vec3d{random.next() - 0.5, random.next() - 0.5, random.next() - 0.5});
        };
        const Vec3d along = direction();
        const Vec3d across = normalized(cross(along, direction()), perpendicular(along));
        wave.turnsPerMetre = toFloat(axes.direction(along) * ((0.5 + random.next()) / size));
        wave.force = toFloat(axes.direction(across) * amplitude);
        const double offset = random.next();
        wave.phase = static_cast<float>(std::fmod(offset + turns * (0.5 + random.next()), 1.0));
    }
    return field;
}

Field attractor(const Reading &node)
{
    return {.shape = Field::Shape::Point,
            .centre = toFloat(node.axes().origin),
            .strength = node.number("strength"),
            .radius = node.number("radius")};
}

Field vortex(const Reading &node)
{
    const Affine<double> axes = node.axes();
    return {.shape = Field::Shape::Axis,
            .centre = toFloat(axes.origin),
            .direction = toFloat(axes.y),
            .strength = node.number("strength"),
            .pull = node.number("pull"),
            .radius = node.number("radius")};
}

struct Reader {
    const char *type;
    Field (*read)(const Reading &);
};

constexpr std::array<Reader, 4> readers{
    {{windType, wind}, {turbulenceType, turbulence}, {attractorType, attractor}, {vortexType, vortex}}};

} // namespace

ForceSet::ForceSet(SimulationHost &host, double time)
{
    for (const NodeHandle node : host.influences()) {
        const QString type = host.type(node);
        for (const Reader &reader : readers) {
            if (type == QLatin1String(reader.type))
                m_fields.push_back(reader.read({host, node, time}));
        }
    }
}

} // namespace marey::particles
