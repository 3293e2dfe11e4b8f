#include "model/eval/Solvers.h"

#include "model/eval/travel/Order.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

namespace {

/// A solver, by what it moves and what it reads.
struct SolverStep {
    Solver solver;
    /// It moves this node's subtree.
    int top = 0;
    std::vector<int> reads;
};

std::vector<SolverStep> stepsOf(const Scene &scene, const Catalog &catalog, std::span<const IkBinding> targets,
                                std::span<const ConstraintBinding> constraints)
{
    std::vector<SolverStep> steps;
    std::vector<bool> isConstrained(scene.nodeCount());
    for (const bool aims : {false, true}) {
        for (const ConstraintBinding &bound : constraints) {
            if (bound.aimAxis.has_value() == aims)
                steps.push_back({bound, bound.subject, {bound.target, bound.subject}});
            isConstrained[bound.subject] = true;
        }
    }
    for (const IkBinding &bound : targets)
        steps.push_back(
            {bound, bound.joints.front(), {bound.target, bound.pole, scene.parentOf(bound.joints.front())}});
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (const int parent = scene.parentOf(index); parent != Scene::noNode && isConstrained[parent])
            isConstrained[index] = true;
    }
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const auto [left, right, seen] = cueNodes(scene, catalog, index);
        const std::array reads{left, right, seen, followedPath(scene, index)};
        if (std::ranges::any_of(reads, [&](int read) { return read != Scene::noNode && isConstrained[read]; }))
            steps.push_back({Replay{index}, index, {left, right, seen, reads.back(), scene.parentOf(index)}});
    }
    return steps;
}

/// The steps that move what this one reads. Of several on one node, replays come first and the others keep their order.
std::vector<int> stepsBefore(const Scene &scene, std::span<const SolverStep> steps,
                             const std::multimap<int, int> &byTop, int at)
{
    std::vector<int> found;
    for (const int read : steps[at].reads) {
        for (int node = read; node != Scene::noNode; node = scene.parentOf(node)) {
            for (auto [other, end] = byTop.equal_range(node); other != end; ++other) {
                if (node != steps[at].top || other->second < at ||
                    std::holds_alternative<Replay>(steps[other->second].solver))
                    found.push_back(other->second);
            }
        }
    }
    return found;
}

} // namespace

std::vector<ConstraintBinding> bindConstraints(const Scene &scene, const Catalog &catalog)
{
    std::vector<ConstraintBinding> all;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const Node &node = scene.node(index);
        if (!isConstraint(node))
            continue;
        const NodeKind &kind = catalog.kindOf(node);
        ConstraintBinding bound{index, scene.parentOf(index), scene.indexOf(NodeId(kind.get<QString>(node, "target"))),
                                kind.slot("weight")};
        if (node.type == aimConstraintType) {
            bound.aimAxis = kinematics::directionOr(kinematics::toVector(kind.get<Vec3>(node, "axis")),
                                                    -kinematics::Vector3::UnitZ());
            bound.isUpright = kind.get<bool>(node, "upright");
        }
        if (bound.subject != Scene::noNode && bound.target != Scene::noNode)
            all.push_back(bound);
    }
    return all;
}

std::vector<Solver> orderSolvers(const Scene &scene, const Catalog &catalog, std::span<const IkBinding> targets,
                                 std::span<const ConstraintBinding> constraints)
{
    if (constraints.empty())
        return {targets.begin(), targets.end()};

    const std::vector<SolverStep> steps = stepsOf(scene, catalog, targets, constraints);
    std::multimap<int, int> byTop;
    std::vector<int> stack(steps.size());
    for (int at = 0; at < std::ssize(steps); ++at) {
        byTop.emplace(steps[at].top, at);
        stack[steps.size() - 1 - at] = at;
    }

    // Depth first, from the parent constraints: the step at which a cycle is entered is the last of it to be placed.
    enum class Mark : char { Unseen, Open, Placed };
    std::vector<Mark> marks(steps.size());
    std::vector<Solver> order;
    while (!stack.empty()) {
        const int at = stack.back();
        if (marks[at] != Mark::Unseen) {
            if (std::exchange(marks[at], Mark::Placed) == Mark::Open)
                order.push_back(steps[at].solver);
            stack.pop_back();
            continue;
        }
        marks[at] = Mark::Open;
        std::ranges::copy_if(stepsBefore(scene, steps, byTop, at), std::back_inserter(stack),
                             [&](int other) { return marks[other] == Mark::Unseen; });
    }
    return order;
}

} // namespace marey::eval
