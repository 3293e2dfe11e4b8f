#include "model/eval/Frame.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/kinematics/Turning.h"

#include <Eigen/Eigenvalues>

namespace marey::eval {

using namespace kinematics;

namespace {

/// What a parent's scale does to directions in the world, apart from any turn or mirroring.
Matrix3 stretchOf(const Matrix3 &parent)
{
    const Matrix3 stretch =
        Eigen::SelfAdjointEigenSolver<Matrix3>().computeDirect(parent * parent.transpose()).operatorSqrt();
    return stretch.inverse().allFinite() ? stretch : Matrix3::Identity();
}

} // namespace

void Frame::solve(std::span<const Override> overrides)
{
    const scene::Scene &scene = m_compiled->scene();
    for (const Solver &solver : m_compiled->solvers()) {
        if (const auto *target = std::get_if<IkBinding>(&solver)) {
            solve(*target);
        } else if (const auto *constraint = std::get_if<ConstraintBinding>(&solver)) {
            solve(*constraint);
        } else {
            const int top = std::get<Replay>(solver).node;
            for (int node = top; node < scene.subtreeEnd(top); ++node)
                evaluateNode(node, overrides);
        }
    }
    for (const ConstraintBinding &bound : m_compiled->constraints())
        m_world[bound.node] = m_world[bound.target] * localTransform(bound.node);
}

void Frame::placeSubtree(int top)
{
    for (int node = top; node < m_compiled->scene().subtreeEnd(top); ++node)
        place(node);
}

void Frame::turnTowards(int node, const Quaternion &wanted, double share)
{
    Eigen::AngleAxisd arc(wanted * Quaternion(rigidAxes(m_world[node].linear())).conjugate());
    arc.angle() *= share;
    arc.axis() = (stretchOf(parentWorld(node).linear()) * arc.axis()).normalized();
    Chain turned = chain(std::array{node}, node, Vector3::Zero());
    turnAsItCan(turned, 0, arc);
    Link &posed = turned.parts[0].link;
    posed.clamp();
    if (!posed.angles.allFinite() || !posed.state.motion.allFinite())
        return;
    setPose(node, posed);
    placeSubtree(node);
}

void Frame::solve(const ConstraintBinding &binding)
{
    const double weight = value(binding.node, binding.weightSlot);
    if (weight <= 0)
        return;
    if (binding.aimAxis)
        return aim(binding, weight);

    const Transform &holder = m_world[binding.target];
    const Vector3 grip = holder * vector(binding.node, scene::translationSlot);
    const Vector3 place = weight * grip + (1 - weight) * m_world[binding.subject].translation();
    turnTowards(binding.subject, Quaternion(rigidAxes(holder.linear())) * rotationOf(binding.node), weight);
    Link posed = link(binding.subject);
    posed.state.translation +=
        parentWorld(binding.subject).linear().inverse() * (place - m_world[binding.subject].translation());
    if (!posed.state.translation.allFinite())
        return;
    setPose(binding.subject, posed);
    placeSubtree(binding.subject);
}

void Frame::aim(const ConstraintBinding &binding, double weight)
{
    const Transform &own = m_world[binding.subject];
    const Quaternion now(rigidAxes(own.linear()));
    // The turn is made within the parent, whose scale may be uneven.
    const Matrix3 even = stretchOf(parentWorld(binding.subject).linear()).inverse();
    const Vector3 from = directionOr(even * own.linear() * *binding.aimAxis, now * *binding.aimAxis);
    const Vector3 point = m_world[binding.target] * vector(binding.node, scene::translationSlot);
    const Vector3 to = directionOr(even * (point - own.translation()), from);

    Quaternion wanted;
    if (const Chain alone = chain(std::array{binding.subject}, binding.subject, Vector3::Zero());
        turnsAboutOneAxis(alone.parts[0].link)) {
        const Vector3 axis = (even * worldAxis(alone, 0)).normalized();
        wanted = Eigen::AngleAxisd(angleAbout(axis, from, to), axis) * now;
    } else {
        wanted = arcBetween(from, to, Vector3::UnitY()) * now;
        if (binding.isUpright)
            wanted = Eigen::AngleAxisd(angleAbout(to, wanted * Vector3::UnitY(), Vector3::UnitY()), to) * wanted;
    }
    turnTowards(binding.subject, wanted * rotationOf(binding.node), weight);
}

} // namespace marey::eval
