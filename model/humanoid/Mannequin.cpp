#include "model/humanoid/Mannequin.h"

#include "model/base/Timing.h"
#include "model/geometry/Isosurface.h"

#include <algorithm>

namespace marey::animation {

using Eigen::Vector3f;

namespace {

/// Metres, for an adult: the side of a cell, the reach over which two parts melt together, and the further distance
/// over which a bone loses two thirds of its hold.
constexpr float meshCell = 0.0145F;
constexpr float melting = 0.016F;
constexpr float falloff = 0.008F;
/// A skeleton with one absurd bone gets a coarse body, and not a vast grid.
constexpr float mostCells = 200;

/// A mass in units of the body's size, and in its own axes.
struct Blob {
    Blob(const Physique::Mass &mass, double size)
        : bone(mass.bone),
          toOwn(Eigen::AngleAxisf(static_cast<float>(-mass.tilt), Vector3f::UnitZ())),
          start((mass.ends[0] / size).cast<float>()),
          along(toOwn * ((mass.ends[1] - mass.ends[0]) / size).cast<float>()),
          radii((mass.radii[0] / size).cast<float>()),
          growth(((mass.radii[1] - mass.radii[0]) / size).cast<float>())
    {
        const Vector3f reach = Vector3f::Constant(radii.cwiseMax(radii + growth).maxCoeff());
        for (const Vector3 &end : mass.ends)
            box.extend(Vector3f((end / size).cast<float>() - reach))
                .extend(Vector3f((end / size).cast<float>() + reach));
    }

    /// No more than the true distance, and near to it by the surface.
    float distance(const Vector3f &point) const
    {
        const Vector3f own = toOwn * (point - start);
        const float share = std::clamp(own.dot(along) / std::max(along.squaredNorm(), 1e-12F), 0.0F, 1.0F);
        const Vector3f here = radii + share * growth;
        return ((own - share * along).cwiseQuotient(here).norm() - 1) * here.minCoeff();
    }

    int bone;
    Eigen::Matrix3f toOwn;
    Vector3f start;
    Vector3f along;
    Vector3f radii;
    Vector3f growth;
    Eigen::AlignedBox3f box;
};

/// The lesser of two distances, rounded where they are close. Masses that run on from one another are not, or they
/// would swell where they meet.
float distanceTo(const std::vector<Blob> &blobs, const std::vector<bool> &runsOn, const Vector3f &point)
{
    float all = 1;
    float run = 1;
    for (std::size_t at = 0; at < blobs.size(); ++at) {
        if (const float least = std::min(all, run) + 4 * melting;
            least < 0 || blobs[at].box.squaredExteriorDistance(point) < least * least)
            run = std::min(run, blobs[at].distance(point));
        if (runsOn[at])
            continue;
        const float nearness = std::max(2 * melting - std::abs(all - run), 0.0F);
        all = std::min(all, std::exchange(run, 1)) - nearness * nearness / (8 * melting);
    }
    return all;
}

/// Where two masses meet, the field has a faint crease that light would show.
void soften(geometry::Isosurface &skin)
{
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        std::vector<Vector3f> sums(skin.vertices.size(), Vector3f::Zero());
        for (std::size_t at = 0; at < skin.corners.size(); ++at)
            sums[skin.corners[at]] += skin.vertices[skin.corners[at / 3 * 3 + (at + 1) % 3]].normal;
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
            skin.vertices[vertex].normal = (skin.vertices[vertex].normal + sums[vertex]).normalized();
    }
}

void addInfluences(assets::Surface &surface, const std::vector<Blob> &blobs, const Vector3f &point)
{
    std::vector<assets::Influence> holds;
    for (const Blob &blob : blobs) {
        if (blob.box.exteriorDistance(point) > 10 * falloff)
            continue;
        const float hold = std::exp(-std::clamp(blob.distance(point) / falloff, 0.0F, 50.0F));
        const auto same = std::ranges::find(holds, blob.bone, &assets::Influence::joint);
        if (same == holds.end())
            holds.push_back({static_cast<std::uint32_t>(blob.bone), hold});
        else
            same->weight = std::max(same->weight, hold);
    }
    std::ranges::stable_sort(holds, std::greater(), &assets::Influence::weight);
    holds.resize(surface.influencesEach, {static_cast<std::uint32_t>(blobs.front().bone), 0});
    for (const assets::Influence &hold : holds)
        surface.influences.push_back({hold.joint, std::max(hold.weight - 0.01F * holds.front().weight, 0.0F)});
}

} // namespace

assets::Mesh mannequinOf(const Physique &physique)
{
    std::vector<Blob> blobs;
    std::vector<bool> runsOn;
    Eigen::AlignedBox3f box;
    for (auto mass = physique.masses.begin(); mass != physique.masses.end(); ++mass) {
        box.extend(blobs.emplace_back(*mass, physique.size).box);
        runsOn.push_back(mass + 1 != physique.masses.end() && mass[1].ends[0] == mass->ends[1]);
    }
    const auto isSound = [](const Blob &blob) {
        return blob.start.allFinite() && blob.along.allFinite() && blob.radii.allFinite();
    };
    if (!Interval{1e-6, 1e6}.contains(physique.size) || !std::ranges::all_of(blobs, isSound) ||
        !(box.sizes().maxCoeff() < 100))
        return {};
    const float cell = std::max(meshCell, box.sizes().maxCoeff() / mostCells);
    const Vector3f margin = Vector3f::Constant(2 * cell + melting);
    geometry::Isosurface skin =
        geometry::isosurface([&](const Vector3f &point) { return distanceTo(blobs, runsOn, point); },
                             {Vector3f(box.min() - margin), Vector3f(box.max() + margin)}, cell);
    if (skin.corners.empty())
        return {};
    soften(skin);

    assets::Surface surface{.vertices = std::move(skin.vertices), .influencesEach = 4};
    for (assets::Vertex &vertex : surface.vertices) {
        addInfluences(surface, blobs, vertex.position);
        vertex.position *= static_cast<float>(physique.size);
    }
    surface.primitives.push_back(
        {std::move(skin.corners),
         std::make_shared<assets::Material>(assets::Material{
             .name = "mannequin", .baseColor = {0.62F, 0.53F, 0.43F, 1}, .metallic = 0, .roughness = 0.55F})});
    surface.finish();
    return {{std::move(surface)}};
}

} // namespace marey::animation
