#include "model/edit/clips/Recording.h"

#include "model/base/SampleLimits.h"
#include "model/eval/characters/Sources.h"
#include "model/scene/ExpressionType.h"

#include <algorithm>

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using animation::reduce::Channel;
using animation::reduce::Drift;
using animation::reduce::Lever;

namespace {

/// Metres from the origin, beyond which a pose is taken to be broken.
constexpr double furthest = 1e9;

bool hasActiveCurve(const eval::CompiledNode &node, int slot)
{
    return std::ranges::count(node.curves, slot, &eval::BoundCurve::slot) > 0;
}

/// Whether the joint's tip is always where one of its child joints is.
bool endsAtChild(const eval::CompiledScene &compiled, int node, int tipSlot)
{
    const auto stays = [&](int index, int first) {
        const eval::CompiledNode &joint = compiled.node(index);
        return std::ranges::none_of(std::array{first, first + 1, first + 2}, [&](int slot) {
            return joint.capture.captures(slot) || hasActiveCurve(joint, slot);
        });
    };
    const Vector3 tip(&compiled.node(node).stillValues[tipSlot]);
    const auto isAtTip = [&](int child) {
        return scene::isJoint(compiled.scene().node(child)) && stays(child, translationSlot) &&
               tip == Vector3(&compiled.node(child).stillValues[translationSlot]);
    };
    return stays(node, tipSlot) && (tip.isZero(0) || std::ranges::any_of(compiled.scene().childrenOf(node), isAtTip));
}

/// An ASF bone that stretches, or slides along some of its own axes, moves several channels in step. Fitted apart, they
/// would need more columns than its AMC has.
bool slidesInStep(const eval::CompiledScene &compiled, int character, int node)
{
    const Scene &scene = compiled.scene();
    if (scene.parentOf(node) == character ||
        compiled.node(character).kind->get<QString>(scene.node(character), "source") != u"asf")
        return false;
    return compiled.node(node).kind->get<QString>(scene.node(node), "channels").count('t') < 3;
}

/// The same turn, with no jump of a whole turn from `before`, nor a flip to its other set of angles.
Vector3 continuing(const Vector3 &angles, const Vector3 &before, const Joint &joint)
{
    constexpr double suspectStep = 90;
    Vector3 unwound = angles.binaryExpr(before, &nearestTurn);
    if ((unwound - before).lpNorm<Eigen::Infinity>() <= suspectStep || std::ranges::count(joint.axes, true) < 3)
        return unwound;
    return toAngles(fromAngles(angles, joint.order), joint.order, before);
}

/// Columns: the world's axes about which the angles about X, Y and Z turn the joint, in radians a degree.
Matrix3 turningAxes(const Matrix3 &parent, const Joint &joint, const Vector3 &angles)
{
    const double sign = parent.determinant() < 0 ? -1 : 1;
    Matrix3 axes;
    Quaternion outer = joint.frame;
    for (int turn = 2; turn >= 0; --turn) {
        const int axis = joint.order.axes[turn];
        axes.col(axis) = toRadians(sign) * (parent * (outer * Vector3::Unit(axis))).normalized();
        if (turn > 0 && angles[axis] != 0)
            outer *= Quaternion(Eigen::AngleAxisd(toRadians(angles[axis]), Vector3::Unit(axis)));
    }
    return axes;
}

} // namespace

Recording::Recording(const Scene &seen, const Scene &bare, const eval::Context &context, int character,
                     FrameRange frames)
    : m_seen(seen, context),
      m_bare(bare),
      m_character(character),
      m_frames(frames),
      m_travels(eval::mayPerform(seen, character))
{
    for (const int child : seen.childrenOf(character))
        addPoints(child, -1);
}

void Recording::addPoints(int node, int parent)
{
    const Scene &scene = m_seen.scene();
    const bool isJoint = scene::isJoint(scene.node(node));
    const bool travels = m_travels && scene.parentOf(node) == m_character;
    const bool isOurs = characterOf(scene, node) == m_character;
    if ((isJoint && isOurs) || travels) {
        m_parts.push_back({static_cast<int>(m_points.size()), travels});
        m_points.push_back({node, parent});
        parent = m_parts.back().point;
        if (const int tip = isJoint ? m_seen.node(node).kind->slot("tip") : 0;
            isJoint && !endsAtChild(m_seen, node, tip))
            m_points.push_back({node, parent, tip});
    }
    if (isOurs) {
        for (const int child : scene.childrenOf(node))
            addPoints(child, parent);
    }
}

void Recording::addChannels(int node, const Part &part)
{
    const eval::CompiledNode &compiled = m_seen.node(node);
    const int rows = Drift::rowsFor(m_frames.count());
    for (const ChannelSpec &spec : compiled.kind->channels()) {
        const CurvePtr curve = compiled.source->curve(spec.name);
        const bool isFormula = curve && isExpression(*curve) && !m_travels;
        const bool isPlace = spec.slot < scaleSlot;
        if (!compiled.capture.captures(spec.slot) && !(isPlace && !isFormula) &&
            !(part.travels && spec.slot < scaleSlot + 3))
            continue;
        Channel channel{.samples = std::vector<double>(m_frames.count())};
        const bool turns = eval::isRotationSlot(spec.slot);
        if (turns || (isPlace && !slidesInStep(m_seen, m_character, node)))
            channel.lever = Lever{part.point, turns, Eigen::ArrayX3f::Zero(rows, 3)};
        // Any other still value would change the skeleton: its shape, or the rings that its joints have.
        if (!turns || !compiled.joint.axes[spec.component])
            channel.rest = compiled.stillValues[spec.slot];
        m_channels.push_back(std::move(channel));
        m_targets.push_back({node, &spec});
    }
}

Result<> Recording::record(const Progress &progress)
{
    if (std::ssize(m_parts) * m_frames.count() > maxPoses)
        return Diagnostic{
            tooMany(maxPoses, "poses (joints times frames); trim the motion, or resample it at a lower rate")};
    for (Part &part : m_parts) {
        part.firstChannel = m_channels.size();
        addChannels(nodeOf(part.point), part);
    }
    const eval::CompiledScene bare(m_travels ? m_bare : Scene(), m_seen.context());
    eval::Frame frame;
    eval::Frame staged;
    m_poses.reserve(m_points.size() * m_frames.count());
    for (int number = 0; number < m_frames.count(); ++number) {
        if (progress.isCancelled())
            return cancelled();
        frame.evaluate(m_seen, timeOf(number));
        if (m_travels)
            staged.evaluate(bare, timeOf(number));
        for (const Point &point : m_points) {
            const Pose &pose = m_poses.emplace_back(poseOf(frame, point));
            if (!(pose.place.norm() < furthest) || !pose.axes.allFinite()) {
                return Diagnostic{.cause = QString("its pose at frame %1 is out of range").arg(m_frames.first + number),
                                  .place = m_seen.scene().node(point.node).name};
            }
        }
        const Transform &stage = (m_travels ? staged : frame).world(m_character);
        if (m_travels && !stage.inverse().matrix().allFinite())
            return Diagnostic{"the character is scaled to nothing"};
        for (Part &part : m_parts)
            recordPart(part, frame, stage, number);
    }
    dropUntouched();
    return {};
}

/// `stage` is the character's transform once it no longer travels.
void Recording::recordPart(Part &part, const eval::Frame &frame, const Transform &stage, int number)
{
    const int node = nodeOf(part.point);
    const eval::CompiledNode &compiled = m_seen.node(node);
    const Joint &joint = compiled.joint;
    Matrix3 numbers;
    numbers << frame.vector(node, translationSlot), frame.vector(node, rotationSlot), frame.vector(node, scaleSlot);
    auto angles = numbers.col(1);
    if (part.travels) {
        const Transform travel = stage.inverse() * frame.world(m_character);
        const double scale = std::cbrt(travel.linear().determinant());
        const Quaternion turn = scale == 0 ? Quaternion::Identity() : Quaternion(travel.linear() / scale).normalized();
        numbers.col(0) = travel * Vector3(numbers.col(0));
        angles = toAngles(joint.frame.conjugate() * turn * joint.frame * fromAngles(angles, joint.order), joint.order,
                          part.angles.value_or(angles));
        numbers.col(2) *= scale;
    } else if (std::ranges::count(joint.axes, true) == 2) {
        // Between its samples, a joint with two rings leans about the third.
        angles = toAngles(frame.link(node).state.rotation, joint.order, angles);
    }
    // Limits go by the numbers, and not by the turn that they give.
    if (part.angles && !(compiled.isClamped && joint.type == JointType::Gimbal))
        angles = continuing(angles, *part.angles, joint);
    part.angles = angles;

    const Matrix3 parent = (part.travels ? stage : frame.parentWorld(node)).linear();
    const Matrix3 axes = turningAxes(parent, joint, angles);
    for (std::size_t at = part.firstChannel; at < m_channels.size() && m_targets[at].node == node; ++at) {
        const int slot = m_targets[at].spec->slot;
        m_channels[at].samples[number] = slot < numbers.size() ? numbers(slot) : frame.value(node, slot);
        if (std::optional<Lever> &lever = m_channels[at].lever)
            lever->axes.row(number) = (lever->turns ? axes : parent).col(slot % 3).cast<float>().transpose();
    }
}

/// Those that nothing drives, and whose still value is right as it is.
void Recording::dropUntouched()
{
    std::size_t kept = 0;
    for (std::size_t at = 0; at < m_channels.size(); ++at) {
        const eval::CompiledNode &node = m_seen.node(m_targets[at].node);
        const int slot = m_targets[at].spec->slot;
        const auto differs = [&](double sample) { return std::abs(sample - node.stillValues[slot]) > 1e-7; };
        if (node.capture.captures(slot) || hasActiveCurve(node, slot) ||
            std::ranges::any_of(m_channels[at].samples, differs)) {
            std::swap(m_channels[kept], m_channels[at]);
            m_targets[kept++] = m_targets[at];
        }
    }
    m_channels.resize(kept);
    m_targets.resize(kept);
}

Recording::Pose Recording::poseOf(const eval::Frame &frame, const Point &point) const
{
    const Transform &world = frame.world(point.node);
    Pose pose{point.tip ? world * frame.vector(point.node, *point.tip) : Vector3(world.translation()), {}};
    for (int axis = 0; axis < 3; ++axis)
        pose.axes.col(axis) = world.linear().col(axis).normalized().cast<float>();
    return pose;
}

Drift Recording::drift() const
{
    std::vector<int> parents(m_points.size());
    std::ranges::transform(m_points, parents.begin(), &Point::parent);
    Drift made(std::move(parents), m_frames.count());
    auto pose = m_poses.begin();
    for (int frame = 0; frame < made.frameCount(); ++frame) {
        for (int point = 0; point < made.pointCount(); ++point)
            made.setPlace(frame, point, pose++->place);
    }
    return made;
}

void Recording::measure(const Scene &scene, std::span<const int> frames, Drift &drift) const
{
    const eval::CompiledScene compiled(scene, m_seen.context());
    eval::Frame frame;
    for (const int number : frames) {
        frame.evaluate(compiled, timeOf(number));
        for (int point = 0; point < drift.pointCount(); ++point) {
            const Pose &was = m_poses[number * m_points.size() + point];
            const Pose now = poseOf(frame, m_points[point]);
            Eigen::Vector3f axis = Eigen::Vector3f::Zero();
            for (int at = 0; at < 3; ++at)
                axis += was.axes.col(at).cross(now.axes.col(at));
            const float chord = std::sqrt((now.axes - was.axes).squaredNorm() / 2);
            axis = axis.squaredNorm() > 0 ? axis.normalized() : Eigen::Vector3f::UnitX();
            drift.setError(number, point, (now.place - was.place).cast<float>(), chord * axis);
        }
    }
}

} // namespace marey::edit
