#include "model/edit/clips/JointChannels.h"

#include "model/animation/SampleMotion.h"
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

/// The character's joints and, if it travels, all else that hangs from it.
eval::Binding bonesOf(const eval::CompiledScene &compiled, int character, bool travels)
{
    const Scene &scene = compiled.scene();
    std::vector<int> nodes;
    for (int node = character + 1; node < scene.subtreeEnd(character); ++node) {
        if ((isDrivable(scene.node(node)) && characterOf(scene, node) == character) ||
            (travels && scene.parentOf(node) == character))
            nodes.push_back(node);
    }
    const int tip = compiled.catalog().kind("joint").slot("tip");
    return {scene, compiled.catalog(), nodes, [&](int node) {
                return scene::isJoint(scene.node(node)) && !endsAtChild(compiled, node, tip) ? node : Scene::noNode;
            }};
}

} // namespace

JointChannels::JointChannels(const Scene &seen, const eval::Context &context, int character, FrameRange frames)
    : m_seen(seen, context),
      m_character(character),
      m_frames(frames),
      m_travels(eval::mayPerform(seen, character)),
      m_binding(bonesOf(m_seen, character, m_travels)),
      m_angles(seen.nodeCount())
{}

void JointChannels::addChannels(int bone)
{
    const int node = nodeOf(bone);
    const eval::CompiledNode &compiled = m_seen.node(node);
    const int rows = Drift::rowsFor(m_frames.count());
    for (const ChannelSpec &spec : compiled.kind->channels()) {
        const CurvePtr curve = compiled.source->curve(spec.name);
        const bool isFormula = curve && isExpression(*curve) && !m_travels;
        const bool isPlace = spec.slot < scaleSlot;
        if (!compiled.capture.captures(spec.slot) && !(isPlace && !isFormula) &&
            !(takesTravel(node) && spec.slot < scaleSlot + 3))
            continue;
        Channel channel{.samples = std::vector<double>(m_frames.count())};
        const bool turns = eval::isRotationSlot(spec.slot);
        if (turns || (isPlace && !slidesInStep(m_seen, m_character, node)))
            channel.lever = Lever{bone, turns, Eigen::ArrayX3f::Zero(rows, 3)};
        // Any other still value would change the skeleton: its shape, or the rings that its joints have.
        if (!turns || !compiled.joint.axes[spec.component])
            channel.rest = compiled.stillValues[spec.slot];
        m_channels.push_back(std::move(channel));
        m_targets.push_back({node, &spec});
    }
}

Result<> JointChannels::sample(const Scene &bare, Progress &progress)
{
    const eval::CompiledScene standing(m_travels ? bare : Scene(), m_seen.context());
    eval::Frame staged;
    bool isFlattened = false;
    eval::EvaluatedPose source(m_seen, m_binding);
    source.onPose = [&, number = 0](const eval::Frame &frame, animation::Pose &pose) mutable {
        // Only once sampling has accepted the size of the job.
        for (int bone = 0; number == 0 && bone < std::ssize(source.skeleton()); ++bone) {
            if (!source.skeleton()[bone].isTip())
                addChannels(bone);
        }
        if (m_travels)
            staged.evaluate(standing, frame.time());
        const Transform &stage = (m_travels ? staged : frame).world(m_character);
        isFlattened = isFlattened || (m_travels && !stage.inverse().matrix().allFinite());
        for (std::size_t channel = 0; channel < m_channels.size();)
            channel = read(channel, frame, stage, number);
        pose.angles.clear();
        ++number;
    };
    Result<animation::Motion> motion = sampleMotion(source, {m_frames, scene().timing().fps}, progress, 0);
    if (!motion || isFlattened)
        return motion ? Diagnostic{"the character is scaled to nothing"} : motion.error();
    m_motion = *std::move(motion);
    dropUntouched();
    return {};
}

/// Reads the channels of one node, from this one on, and returns the next. `stage` is the character's transform once it
/// no longer travels.
std::size_t JointChannels::read(std::size_t channel, const eval::Frame &frame, const Transform &stage, int number)
{
    const int node = m_targets[channel].node;
    const eval::CompiledNode &compiled = m_seen.node(node);
    const Joint &joint = compiled.joint;
    Matrix3 numbers;
    numbers << frame.vector(node, translationSlot), frame.vector(node, rotationSlot), frame.vector(node, scaleSlot);
    auto angles = numbers.col(1);
    if (takesTravel(node)) {
        const Transform travel = stage.inverse() * frame.world(m_character);
        const double scale = std::cbrt(travel.linear().determinant());
        const Quaternion turn = scale == 0 ? Quaternion::Identity() : Quaternion(travel.linear() / scale).normalized();
        numbers.col(0) = travel * Vector3(numbers.col(0));
        angles = toAngles(joint.frame.conjugate() * turn * joint.frame * fromAngles(angles, joint.order), joint.order,
                          number > 0 ? m_angles[node] : Vector3(angles));
        numbers.col(2) *= scale;
    } else if (std::ranges::count(joint.axes, true) == 2) {
        // Between its samples, a joint with two rings leans about the third.
        angles = toAngles(frame.link(node).state.rotation, joint.order, angles);
    }
    // Limits go by the numbers, and not by the turn that they give.
    if (number > 0 && !(compiled.isClamped && joint.type == JointType::Gimbal))
        angles = continuing(angles, m_angles[node], joint);
    m_angles[node] = angles;

    const Matrix3 parent = (takesTravel(node) ? stage : frame.parentWorld(node)).linear();
    const Matrix3 axes = turningAxes(parent, joint, angles);
    for (; channel < m_channels.size() && m_targets[channel].node == node; ++channel) {
        const int slot = m_targets[channel].spec->slot;
        m_channels[channel].samples[number] = slot < numbers.size() ? numbers(slot) : frame.value(node, slot);
        if (std::optional<Lever> &lever = m_channels[channel].lever)
            lever->axes.row(number) = (lever->turns ? axes : parent).col(slot % 3).cast<float>().transpose();
    }
    return channel;
}

/// Those that nothing drives, and whose still value is right as it is.
void JointChannels::dropUntouched()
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

Drift JointChannels::drift() const
{
    Drift made(m_binding.skeleton(), m_frames.count());
    forEachPose(m_binding.skeleton(), m_motion, [&](int frame, const animation::ModelPose &model) {
        for (int bone = 0; bone < made.pointCount(); ++bone)
            made.setPlace(frame, bone, model.positions[bone]);
    });
    return made;
}

void JointChannels::measure(const Scene &scene, std::span<const int> frames, Drift &drift) const
{
    const eval::CompiledScene compiled(scene, m_seen.context());
    const eval::EvaluatedPose source(compiled, m_binding);
    animation::Pose pose;
    animation::ModelPose was;
    animation::ModelPose now;
    for (const int frame : frames) {
        source.pose(scene.timing().timeOf(m_frames.first + frame), {}, pose, now);
        m_motion.read(frame, pose);
        was.set(source.skeleton(), pose);
        for (int bone = 0; bone < drift.pointCount(); ++bone) {
            // Twice a quaternion's vector is the chord of its turn.
            const Quaternion turn = now.rotations[bone] * was.rotations[bone].conjugate();
            drift.setError(frame, bone, (now.positions[bone] - was.positions[bone]).cast<float>(),
                           (std::copysign(2.0, turn.w()) * turn.vec()).cast<float>());
        }
    }
}

} // namespace marey::edit
