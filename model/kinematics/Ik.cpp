#include "model/kinematics/Ik.h"

#include "model/kinematics/LeastSquares.h"
#include "model/kinematics/TwoBone.h"

#include <algorithm>

namespace marey::kinematics {

namespace {

bool isFinite(const Chain::Part &part)
{
    return part.link.angles.allFinite() && part.link.state.motion.allFinite();
}

/// Turns `link` back towards `before`, leaving `weight` of the way.
void blend(Link &link, const Link &before, double weight)
{
    if (link.joint.type == JointType::Ball) {
        const Quaternion solved = link.state.rotation;
        link.angles = before.angles;
        link.setRotation(before.state.rotation.slerp(weight, solved));
    } else if (weight < 1) {
        link.setFreedoms(before.freedoms() + weight * (link.freedoms() - before.freedoms()));
    }
    link.clamp();
}

} // namespace

void solveIk(Chain &chain, const IkGoal &goal)
{
    if (chain.parts.empty() || goal.weight <= 0 || !goal.target.allFinite())
        return;
    const double size = chain.length() + (goal.target - chain.pivot(0)).norm();
    if (!goal.pole && goal.swivel == 0 && (chain.effectorPosition() - goal.target).norm() <= 1e-9 * size)
        return;

    const Chain before = chain;
    const std::optional<Vector3> aimedAt = solveTwoBone(chain, goal);
    if (!aimedAt) {
        solveLeastSquares(chain, goal.target, Start::FromRest);
    } else if ((chain.effectorPosition() - *aimedAt).norm() > 1e-7 * size) {
        // A limit, or an uneven scale, has spoilt the closed form.
        solveLeastSquares(chain, *aimedAt, Start::FromGuess);
    }
    for (std::size_t i = 0; i < chain.parts.size(); ++i)
        blend(chain.parts[i].link, before.parts[i].link, std::min(goal.weight, 1.0));
    if (!std::ranges::all_of(chain.parts, isFinite))
        chain = before;
}

} // namespace marey::kinematics
