#include "model/io/fbx/read/Deformers.h"

#include "model/base/SampleLimits.h"
#include "model/io/Limits.h"

namespace marey::io::fbx {

namespace {

/// From the axes of the mesh's model to the joint's, in metres.
kinematics::Transform inverseBindOf(const Object &cluster, double unit)
{
    const std::vector<double> numbers = cluster.record["Transform"].numbers();
    if (numbers.size() != 16 || !std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e20; }))
        cluster.record.fail("its Transform is no matrix");
    kinematics::Transform made = kinematics::Transform::Identity();
    made.affine() = Eigen::Matrix4d(numbers.data()).topRows<3>();
    made.translation() *= unit;
    return made;
}

assets::Morph morphOf(const Record &shape, const kinematics::Matrix3 &place, const Polygons &polygons)
{
    const std::vector<int> indices = shape["Indexes"].integers();
    const std::vector<double> offsets = shape["Vertices"].numbers();
    if (offsets.size() != 3 * indices.size())
        shape.fail(QString("it has %1 numbers for %2 points").arg(offsets.size()).arg(indices.size()));
    std::vector<Eigen::Vector3f> moves(polygons.pointCount, Eigen::Vector3f::Zero());
    for (std::size_t at = 0; at < indices.size(); ++at) {
        const kinematics::Vector3 move = place * kinematics::Vector3(&offsets[3 * at]);
        if (indices[at] >= 0 && indices[at] < polygons.pointCount && move.norm() < 1e12)
            moves[indices[at]] += move.cast<float>();
    }
    assets::Morph morph;
    for (std::uint32_t vertex = 0; vertex < polygons.points.size(); ++vertex) {
        if (const Eigen::Vector3f &move = moves[polygons.points[vertex]]; !move.isZero(0))
            morph.moves.push_back({vertex, {move, Eigen::Vector3f::Zero()}});
    }
    return morph;
}

} // namespace

assets::Skin readSkin(const Object &geometry, const Models &models, int model, double unit, Polygons &polygons)
{
    struct Weight {
        int point;
        assets::Influence influence;
    };
    assets::Skin skin;
    std::vector<Weight> weights;
    std::vector<int> counts(polygons.pointCount);
    std::unordered_map<int, std::uint32_t> places;
    const auto placeOf = [&](int node, const kinematics::Transform &inverseBind) {
        if (places.try_emplace(node, places.size()).second)
            skin.joints.push_back({node, inverseBind});
        if (places.size() > std::numeric_limits<std::uint16_t>::max())
            geometry.record.fail(tooMany(std::numeric_limits<std::uint16_t>::max(), "joints in a skin"));
        return places[node];
    };
    const Object *deformer = geometry.part("Deformer", "Skin");
    for (const Object *cluster : deformer ? deformer->parts("Deformer", "Cluster") : std::vector<const Object *>()) {
        const Object *joint = cluster->part("Model");
        const std::vector<int> points = cluster->record["Indexes"].integers();
        const std::vector<double> shares = cluster->record["Weights"].numbers();
        if (!joint || (points.empty() && !cluster->record["Transform"]))
            continue;
        if (points.size() != shares.size())
            cluster->record.fail(QString("it has %1 weights for %2 points").arg(shares.size()).arg(points.size()));
        const std::uint32_t place = placeOf(models.indices.at(joint), inverseBindOf(*cluster, unit));
        for (std::size_t at = 0; at < points.size(); ++at) {
            if (points[at] < 0 || points[at] >= polygons.pointCount || !(shares[at] > 1e-30 && shares[at] < 1e30))
                continue;
            weights.push_back({points[at], {place, static_cast<float>(shares[at])}});
            if (++counts[points[at]] > maxInfluences)
                cluster->record.fail(tooMany(maxInfluences, "weights for a vertex"));
        }
    }
    if (weights.empty())
        return {};

    assets::Surface &surface = polygons.surface;
    const std::size_t each = surface.influencesEach = std::ranges::max(counts);
    if (std::cmp_greater(each * std::max(counts.size(), polygons.points.size()), maxModelNumbers / 2))
        geometry.record.fail(tooMany(maxModelNumbers, "numbers in meshes and clips"));
    std::vector<assets::Influence> byPoint(counts.size() * each);
    for (const auto &[point, influence] : weights)
        byPoint[point * each + --counts[point]] = influence;
    for (const int point : polygons.points) {
        const std::span own = std::span(byPoint).subspan(point * each, each);
        if (own[0].weight == 0)
            own[0] = {placeOf(model, kinematics::Transform::Identity()), 1};
        surface.influences.insert(surface.influences.end(), own.begin(), own.end());
    }
    return skin;
}

double Target::weightAt(double percent) const
{
    if (next && percent > full)
        return std::max((*next - percent) / (*next - full), 0.0);
    const double weight = (percent - before) / (full - before);
    return before > 0 ? std::max(weight, 0.0) : weight;
}

std::vector<Target> readTargets(const Object &geometry, const kinematics::Matrix3 &place, Polygons &polygons)
{
    std::vector<Target> targets;
    for (const Object *deformer : geometry.parts("Deformer", "BlendShape")) {
        for (const Object *channel : deformer->parts("Deformer", "BlendShapeChannel")) {
            const std::vector<const Object *> shapes = channel->parts("Geometry", "Shape");
            const std::vector<double> stated = channel->record["FullWeights"].numbers();
            double before = 0;
            for (std::size_t at = 0; at < shapes.size(); ++at) {
                if (std::ssize(targets) >= maxMorphs ||
                    3 * std::ssize(targets) * std::max<qint64>(std::ssize(polygons.points), polygons.pointCount) >
                        maxModelNumbers / 2)
                    geometry.record.fail(std::ssize(targets) >= maxMorphs
                                             ? tooMany(maxMorphs, "morph targets")
                                             : tooMany(maxModelNumbers, "numbers in meshes and clips"));
                const bool isStated = stated.size() == shapes.size() && stated[at] > before && stated[at] < 1e9;
                const double full = isStated ? stated[at] : before + 100.0 / static_cast<double>(shapes.size());
                if (at > 0)
                    targets.back().next = full;
                // Maya puts the deformer's name before the channel's.
                const QString name = channel->name().startsWith(deformer->name() + '.')
                                         ? channel->name().sliced(deformer->name().size() + 1)
                                         : channel->name();
                targets.push_back({channel,
                                   at + 1 < shapes.size() ? QString("%1 %2").arg(name).arg(full) : name,
                                   full,
                                   {},
                                   std::exchange(before, full)});
                polygons.surface.morphs.push_back(morphOf(shapes[at]->record, place, polygons));
            }
        }
    }
    return targets;
}

} // namespace marey::io::fbx
