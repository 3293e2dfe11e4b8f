#include "particles/flock/BoidLook.h"

#include "particles/Guides.h"
#include "particles/Properties.h"
#include "particles/math/Random.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

/// One sphere of a boid that is a unit long. X is to its side, Y is up and Z is forwards.
struct Bead {
    Vec3f centre;
    float radius = 0;
    /// How far the beat moves it, and how many turns late.
    Vec3f swing;
    float lag = 0;
};

struct Shape {
    const char *name;
    float beatsPerSecond;
    std::vector<Bead> beads;
};

std::vector<Bead> bird()
{
    std::vector<Bead> beads{{{0, 0.02F, 0.42F}, 0.04F}, {{0, 0.03F, 0.31F}, 0.095F}, {{0, 0, 0.15F}, 0.135F},
                            {{0, 0, 0.02F}, 0.13F},     {{0, 0, -0.13F}, 0.1F},      {{0, 0, -0.26F}, 0.07F},
                            {{0, 0, -0.36F}, 0.055F},   {{0, 0, -0.44F}, 0.045F}};
    for (const float side : {-1.0F, 1.0F}) {
        for (const float out : {0.15F, 0.26F, 0.36F, 0.45F, 0.53F, 0.6F, 0.66F})
            beads.push_back({{side * out, 0.04F, 0.14F - 0.6F * out * out},
                             0.115F - 0.115F * out,
                             {0, 0.55F * (out - 0.1F), 0},
                             0.15F * out});
    }
    return beads;
}

std::vector<Bead> fish()
{
    std::vector<Bead> beads;
    float along = 0.4F;
    for (const float radius : {0.085F, 0.125F, 0.145F, 0.145F, 0.13F, 0.105F, 0.08F, 0.055F}) {
        const float behind = 0.4F - along;
        beads.push_back({{0, 0, along}, radius, {0.16F * behind * behind, 0, 0}, 0.6F * behind});
        along -= 0.1F;
    }
    for (const float fin : {-0.11F, -0.05F, 0.05F, 0.11F})
        beads.push_back({{0, fin, -0.32F - magnitude(fin)}, 0.05F, {0.12F, 0, 0}, 0.5F});
    return beads;
}

const std::array<Shape, 3> &shapes()
{
    static const std::array<Shape, 3> all{{{"bird", 3.5F, bird()}, {"fish", 2.5F, fish()}, {"dot", 0, {{{}, 0.25F}}}}};
    return all;
}

} // namespace

QStringList boidShapes()
{
    QStringList names;
    for (const Shape &shape : shapes())
        names << shape.name;
    return names;
}

void drawBoids(std::span<const Boid> boids, double time, const NodeView &node, Picture &picture)
{
    constexpr std::size_t mostShaped = 100'000;
    const QString name = std::get<QString>(node.value("shape"));
    const auto chosen =
        std::ranges::find_if(shapes(), [&](const Shape &each) { return name == QLatin1String(each.name); });
    const Shape &shape = chosen == shapes().end() || boids.size() > mostShaped ? shapes().back() : *chosen;
    const auto size = static_cast<float>(numberOf(node, "size"));
    const Vec3d color = vectorOf(node, "color");

    picture.thinFor(boids.size() * shape.beads.size());
    picture.spheresEach = shape.beads.size();
    // In the order of their ids, so that the host thins the same ones in every frame.
    picture.spheres.resize((boids.size() + picture.thinning - 1) / picture.thinning * shape.beads.size());
    for (const Boid &boid : boids) {
        if (boid.id % static_cast<std::uint32_t>(picture.thinning) != 0)
            continue;

        Random random(0, boid.id);
        const double offset = random.next();
        const double beats = offset + time * shape.beatsPerSecond * (0.85 + 0.3 * random.next());
        const auto phase = static_cast<float>(beats - std::floor(beats));
        const Vec3d shade = color * (255 * (0.8 + 0.2 * random.next()));
        const std::array<std::uint8_t, 4> bytes{static_cast<std::uint8_t>(shade.x), static_cast<std::uint8_t>(shade.y),
                                                static_cast<std::uint8_t>(shade.z), 255};
        Picture::Sphere *sphere = &picture.spheres[boid.id / picture.thinning * shape.beads.size()];
        if (shape.beads.size() == 1) {
            *sphere = {toPoint(boid.position), shape.beads.front().radius * size, bytes};
            continue;
        }
        const Vec3f forwards = normalized(boid.velocity, {0, 0, 1});
        const Vec3f side = normalized(cross(Vec3f{0, 1, 0}, forwards), {1, 0, 0});
        const Affine<float> body{side * size, cross(forwards, side) * size, forwards * size, boid.position};
        for (const Bead &bead : shape.beads)
            *sphere++ = {toPoint(body.point(bead.centre + bead.swing * sinTurns(phase - bead.lag))), bead.radius * size,
                         bytes};
    }
}

} // namespace marey::particles
