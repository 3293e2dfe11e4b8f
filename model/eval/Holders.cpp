#include "model/eval/Holders.h"

namespace marey::eval {

const IkBinding *targetHolding(const Frame &frame, int joint)
{
    const IkBinding *found = nullptr;
    for (const IkBinding &binding : frame.compiled().ikBindings()) {
        const bool moves =
            std::ranges::count(binding.joints, joint) > 0 || (binding.endRotation && binding.effector == joint);
        if (moves && frame.value(binding.target, binding.weightSlot) > 0.5)
            found = &binding;
    }
    return found;
}

const ConstraintBinding *constraintHolding(const Frame &frame, int node, Constraint kind)
{
    const ConstraintBinding *found = nullptr;
    for (const ConstraintBinding &binding : frame.compiled().constraints()) {
        if (binding.subject == node && binding.aimAxis.has_value() == (kind == Constraint::Aim) &&
            frame.value(binding.node, binding.weightSlot) > 0.5)
            found = &binding;
    }
    return found;
}

} // namespace marey::eval
