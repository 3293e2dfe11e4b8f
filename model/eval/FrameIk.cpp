#include "model/eval/Frame.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/kinematics/Ik.h"

namespace marey::eval {

using namespace kinematics;

/// From the axes of `node` to those of `ancestor`, with no inverse, which a zero scale would not have.
Transform Frame::between(int ancestor, int node) const
{
    Transform product = Transform::Identity();
    for (; node != ancestor; node = m_compiled->entries()[node].parent)
        product = localTransform(node) * product;
    return product;
}

Chain Frame::chain(std::span<const int> joints, int carrier, const Vector3 &point) const
{
    Chain made{.effector = between(joints.back(), carrier) * point};
    made.parts.reserve(joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const int parent = m_compiled->entries()[joints[i]].parent;
        made.parts.push_back({i == 0 ? parentWorld(joints[i]) : between(joints[i - 1], parent), link(joints[i])});
        made.parts.back().link.widenLimits();
    }
    return made;
}

void Frame::solve(const IkBinding &binding)
{
    IkGoal goal{.target = m_world[binding.target].translation(),
                .softness = value(binding.target, binding.softnessSlot),
                .weight = value(binding.target, binding.weightSlot),
                .swivel = toRadians(value(binding.target, binding.swivelSlot))};
    if (goal.weight <= 0)
        return;
    if (binding.pole != scene::Scene::noNode)
        goal.pole = m_world[binding.pole].translation();

    if (!binding.bendAxis.isZero())
        goal.bendAxis = rigidAxes(m_world[binding.joints.front()].linear()) * binding.bendAxis.normalized();

    Chain posed = chain(binding.joints, binding.effector, Vector3::Zero());
    solveIk(posed, goal);
    for (std::size_t i = 0; i < binding.joints.size(); ++i)
        setPose(binding.joints[i], posed.parts[i].link);
    placeSubtree(binding.joints.front());
    if (binding.endRotation)
        turnTowards(binding.effector, Quaternion(rigidAxes(m_world[binding.target].linear())) * *binding.endRotation,
                    goal.weight);
}

} // namespace marey::eval
