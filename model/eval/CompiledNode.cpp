#include "model/eval/CompiledNode.h"

#include "model/base/UpAxis.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

void bindCurves(CompiledNode &compiled, const Scene &scene, const Catalog &catalog, const CompiledNode *before)
{
    const auto compile = [&](const CurvePtr &curve) {
        for (std::size_t i = 0; before && i < before->curves.size(); ++i) {
            if (before->curves[i].source.is(curve))
                return before->curves[i].curve;
        }
        return std::make_shared<const CompiledCurve>(*curve, scene.timing().length, catalog);
    };
    for (const auto &[name, curve] : compiled.source->curves) {
        const ChannelSpec *channel = compiled.kind->channel(name);
        if (!channel || curve->muted || !isAnimatable(compiled.kind->propertyOf(*channel)))
            continue;
        compiled.curves.push_back({channel->slot, isCaptured(scene, {compiled.source->id, name}),
                                   compiled.kind->propertyOf(*channel).valid, curve, compile(curve)});
        compiled.hasRotationCurves |= isRotationSlot(channel->slot);
    }
}

void bindJoint(CompiledNode &compiled)
{
    const NodeKind &kind = *compiled.kind;
    const Node &node = *compiled.source;
    const auto limitOf = [&](const QString &channel) {
        const auto &range = kind.get<Vec2>(node, "limits." + channel);
        return Interval{range[0], range[1]};
    };
    Joint &joint = compiled.joint;
    joint.type = jointTypeFromName(kind.get<QString>(node, "joint"));
    joint.frame = fromAngles(toVector(kind.get<Vec3>(node, "frame")));
    if (joint.type == JointType::Ball) {
        compiled.limits = {.swing = kind.get<double>(node, "limits.swing"), .twist = limitOf("twist")};
        return;
    }
    if (joint.type == JointType::Gimbal) {
        for (int axis = 0; axis < 3; ++axis) {
            joint.axes[axis] = kind.get<QString>(node, "axes").contains(QChar('x' + axis));
            if (joint.axes[axis])
                compiled.limits.ranges[axis] = limitOf(kind.channels()[rotationSlot + axis].name);
        }
        return;
    }
    const bool glides = joint.type == JointType::Gliding;
    const int motion = kind.slot(glides ? "glide" : joint.type == JointType::Hinge ? "angle" : "slide");
    compiled.jointSlots = {kind.slot("axis"), motion, glides ? 2 : 1};
    for (int i = 0; i < compiled.jointSlots->motionCount; ++i)
        compiled.limits.ranges[i] = limitOf(kind.channels()[motion + i].name);
}

template <typename T>
T valueOr(const Node &node, const QString &key, T fallback)
{
    const auto found = node.values.find(key);
    const T *value = found == node.values.end() ? nullptr : std::get_if<T>(&found->second);
    return value ? *value : fallback;
}

} // namespace

CompiledNode::CompiledNode(const Scene &scene, const Catalog &catalog, int index, const CompiledNode *before)
    : source(scene.nodePtr(index)), kind(&catalog.kindOf(*source)), capture(scene, *kind, index)
{
    for (const ChannelSpec &channel : kind->channels())
        stillValues.push_back(kind->stillValue(*source, channel));
    bindCurves(*this, scene, catalog, before);
    if (hasRotationCurves)
        shortestTurn = ShortestTurn::of(scene, catalog, index);
    blinks = capture.captures(visibleSlot) || std::ranges::count(curves, visibleSlot, &BoundCurve::slot) > 0;
    joint.order = RotationOrder::fromName(kind->get<QString>(*source, "order"));
    upright = uprightOf(*kind, *source);
    if (kind->property("joint"))
        bindJoint(*this);
    isClamped = limits != Limits() && (jointKey(*source).isEmpty() || characterOf(scene, index) == Scene::noNode ||
                                       clampsCapture(scene, index));
}

JointState CompiledNode::state(const double *values, const Quaternion &rotation, const Vector3 &direction) const
{
    JointState posed{Vector3(values + translationSlot), rotation, Vector3(values + scaleSlot)};
    posed.link = direction;
    if (jointSlots) {
        posed.axis = Vector3(values + jointSlots->axis);
        std::copy_n(values + jointSlots->motion, jointSlots->motionCount, posed.motion.data());
    }
    return posed;
}

Link CompiledNode::link(const double *values, const Vector3 &direction) const
{
    const Vector3 angles(values + rotationSlot);
    return {joint, state(values, fromAngles(angles, joint.order), direction), angles, limits};
}

void CompiledNode::store(const Link &posed, double *values) const
{
    std::copy_n(posed.angles.data(), 3, values + rotationSlot);
    if (jointSlots)
        std::copy_n(posed.state.motion.data(), jointSlots->motionCount, values + jointSlots->motion);
}

std::vector<int> CompiledNode::freeSlots() const
{
    std::vector<int> found;
    for (int i = 0; i < (jointSlots ? jointSlots->motionCount : 3); ++i) {
        if (joint.axes[i])
            found.push_back((jointSlots ? jointSlots->motion : rotationSlot) + i);
    }
    return found;
}

Vector3 linkDirection(const Scene &scene, int index)
{
    Vector3 link = toVector(valueOr(scene.node(index), QStringLiteral("tip"), Vec3{}));
    for (const int child : scene.childrenOf(index)) {
        if (link.isZero() && !isConstraint(scene.node(child)))
            link = toVector(valueOr(scene.node(child), QStringLiteral("translation"), Vec3{}));
    }
    return directionOr(link, Vector3::UnitX());
}

std::optional<Quaternion> uprightOf(const NodeKind &kind, const Node &node)
{
    if (!kind.property(QStringLiteral("up")))
        return std::nullopt;
    const UpAxis up = upAxisNamed(kind.get<QString>(node, QStringLiteral("up"))).value_or(UpAxis::Y);
    return up == UpAxis::Y ? std::nullopt : std::optional(fromAngles({uprightAngle(up), 0, 0}));
}

bool clampsCapture(const Scene &scene, int index)
{
    const int character = characterOf(scene, index);
    return character != Scene::noNode && valueOr(scene.node(character), QStringLiteral("clamp"), false);
}

} // namespace marey::eval
