#include "model/eval/curves/ShortestTurn.h"

#include "model/scene/Capture.h"
#include "model/scene/Catalog.h"
#include "model/scene/ExpressionType.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

Vector3 arcFromTo(const Quaternion &from, const Quaternion &to)
{
    const Eigen::AngleAxisd arc(to * from.conjugate());
    return arc.angle() * arc.axis();
}

Quaternion turnBy(const Vector3 &arc)
{
    return Quaternion(Eigen::AngleAxisd(arc.norm(), directionOr(arc, Vector3::UnitX())));
}

/// A node's three angles, each on its own.
struct AngleCurves {
    Vector3 at(double time) const
    {
        Vector3 angles = still;
        for (int axis = 0; axis < 3; ++axis)
            angles[axis] = sources[axis] ? compiled[axis].value(time) : still[axis];
        return angles;
    }

    /// One of their keys at this time, for its handles and its way of leaving; by preference one that was set by hand.
    Key keyAt(double time) const
    {
        Key chosen{time};
        for (const CurvePtr &curve : sources) {
            const std::optional<int> index = curve ? curve->keyAt(time) : std::nullopt;
            if (index && chosen.handles == Handles::Automatic && chosen.leaves == Leaving::Smooth)
                chosen = curve->keys[*index];
        }
        return chosen;
    }

    /// Radians a second about the parent's axes, arriving and leaving.
    std::array<Vector3, 2> angularVelocities(double time, RotationOrder order) const
    {
        constexpr double instant = 1e-6;
        std::array<Vector3, 2> slopes{Vector3::Zero(), Vector3::Zero()};
        for (int axis = 0; axis < 3; ++axis) {
            if (sources[axis] && sources[axis]->keyAt(time))
                std::tie(slopes[0][axis], slopes[1][axis]) = compiled[axis].slopesAt({time});
        }
        for (Vector3 &slope : slopes)
            slope = arcFromTo(fromAngles(at(time), order), fromAngles(at(time) + instant * slope, order)) / instant;
        return slopes;
    }

    std::array<CurvePtr, 3> sources;
    std::array<CompiledCurve, 3> compiled;
    Vector3 still = Vector3::Zero();
};

std::optional<AngleCurves> angleCurvesOf(const Scene &scene, const Catalog &catalog, int index)
{
    const Node &node = scene.node(index);
    const NodeKind &kind = catalog.kindOf(node);
    AngleCurves curves;
    for (int axis = 0; axis < 3; ++axis) {
        const ChannelSpec &channel = kind.channels()[rotationSlot + axis];
        if (!kind.isFree(node, channel) || isCaptured(scene, {node.id, channel.name}))
            return std::nullopt;
        curves.still[axis] = kind.stillValue(node, channel);
        const CurvePtr curve = node.curve(channel.name);
        if (!curve || curve->muted)
            continue;
        const CurveType *type = catalog.curveType(curve->type);
        if (isExpression(*curve) || (type && type->info.showsControlPolygon))
            return std::nullopt;
        curves.sources[axis] = curve;
        curves.compiled[axis] = CompiledCurve(*curve, scene.timing().length, catalog);
    }
    return curves;
}

} // namespace

std::shared_ptr<const ShortestTurn> ShortestTurn::of(const Scene &scene, const Catalog &catalog, int index)
{
    const Node &node = scene.node(index);
    const NodeKind &kind = catalog.kindOf(node);
    const bool isWanted = !node.curves.empty() && kind.get<bool>(node, QStringLiteral("shortestTurn"));
    const std::optional<AngleCurves> curves = isWanted ? angleCurvesOf(scene, catalog, index) : std::nullopt;
    if (!curves)
        return nullptr;

    // The type and the repetition are those of the curve with the most keys.
    const CurvePtr lead =
        std::ranges::max(curves->sources, {}, [](const CurvePtr &curve) { return curve ? curve->keys.size() : 0; });
    if (!lead)
        return nullptr;
    Curve merged{.type = lead->type, .parameters = lead->parameters};
    for (const CompiledCurve &curve : curves->compiled) {
        for (const plugin::CurveKey &key : curve.keys())
            merged.insert(curves->keyAt(key.time));
    }
    if (const Key first = merged.keys.front(); lead->extension == Extension::Wrap && scene.timing().length > sameTime) {
        const double end = first.time + scene.timing().length;
        std::erase_if(merged.keys, [&](const Key &key) { return key.time >= end - sameTime; });
        merged.keys.emplace_back(first).time = end;
    }

    auto turn = std::make_shared<ShortestTurn>();
    turn->m_order = RotationOrder::fromName(kind.get<QString>(node, "order"));
    turn->m_repeats = lead->extension != Extension::Hold && merged.keys.size() > 1;
    turn->m_carriesOn = lead->extension == Extension::Offset;
    std::array<Curve, 3> sums{merged, merged, merged};
    for (std::size_t at = 0; at < merged.keys.size(); ++at) {
        const Key &key = merged.keys[at];
        Knot knot{key.time, curves->at(key.time), fromAngles(curves->at(key.time), turn->m_order), Vector3::Zero()};
        if (at > 0)
            knot.sum = turn->m_knots.back().sum + arcFromTo(turn->m_knots.back().rotation, knot.rotation);
        turn->m_knots.push_back(knot);
        const auto [in, out] = curves->angularVelocities(key.time, turn->m_order);
        for (int axis = 0; axis < 3; ++axis) {
            sums[axis].keys[at].value = knot.sum[axis];
            if (key.handles == Handles::Aligned || key.handles == Handles::Broken)
                sums[axis].keys[at].setHandles(Handles::Broken, in[axis], out[axis]);
        }
    }
    const bool closes = turn->m_knots.front().rotation.angularDistance(turn->m_knots.back().rotation) < 1e-9;
    for (int axis = 0; axis < 3; ++axis) {
        sums[axis].extension = turn->m_repeats && (closes || turn->m_carriesOn) ? Extension::Offset : Extension::Hold;
        turn->m_sum[axis] = CompiledCurve(sums[axis], scene.timing().length, catalog);
    }
    return turn;
}

Vector3 ShortestTurn::angles(double time) const
{
    const Knot &first = m_knots.front();
    const Knot &last = m_knots.back();
    double repeats = 0;
    if (m_repeats && std::abs(time - last.time) > sameTime)
        repeats = std::floor((time - first.time + sameTime) / (last.time - first.time));
    time -= repeats * (last.time - first.time);

    const Knot &from =
        *std::prev(std::ranges::upper_bound(m_knots.begin() + 1, m_knots.end(), time + sameTime, {}, &Knot::time));
    const Vector3 arc = Vector3(m_sum[0].value(time), m_sum[1].value(time), m_sum[2].value(time)) - from.sum;
    const Vector3 carried = (m_carriesOn ? repeats : 0) * arcFromTo(first.rotation, last.rotation);
    if (arc.isZero(1e-14) && carried.isZero(0))
        return from.angles;
    return toAngles(turnBy(carried) * turnBy(arc) * from.rotation, m_order, from.angles);
}

} // namespace marey::eval
