#pragma once

#include "model/animation/Motion.h"
#include "model/animation/PoseSource.h"
#include "model/eval/CompiledScene.h"
#include "model/kinematics/Chain.h"

namespace marey::eval {

/// A value that stands in for what a channel's samples and keys give: one that is changed but not yet keyed.
struct Override {
    int node = 0;
    int slot = 0;
    double value = 0;
};

/// Those of one node, out of overrides that are sorted by node.
std::span<const Override> overridesOf(int node, std::span<const Override> overrides);

/// A scene at one time: curves and clips, paths and walks, limits, then IK and constraints. It depends on the scene,
/// the time and the overrides, and on nothing evaluated before. The caller owns it; once it has held a scene,
/// evaluating that scene again allocates nothing but what IK needs.
class Frame
{
public:
    /// `compiled` must outlive the use of the result. `overrides` are sorted by node.
    void evaluate(const CompiledScene &compiled, double time, std::span<const Override> overrides = {});

    const CompiledScene &compiled() const { return *m_compiled; }
    double time() const { return m_time; }

    /// From the node's axes to the world's.
    const kinematics::Transform &world(int node) const { return m_world[node]; }
    /// The same for the node's parent, or for the path or the constraint's target that carries it instead; the identity
    /// at
    /// the top level.
    kinematics::Transform parentWorld(int node) const;

    /// Whether it and all its ancestors are visible now.
    bool isVisible(int node) const;

    /// For a performing character, where it has walked to in its own axes; otherwise the identity.
    kinematics::Transform placement(int node) const;

    /// What a character's source knows of its feet, the left and then the right.
    std::array<animation::Footing, 2> footing(int node) const;

    /// The resulting value of one of the node's numbers; see NodeKind::channels for its slots.
    double value(int node, int slot) const;
    /// Three numbers, from `slot` on.
    kinematics::Vector3 vector(int node, int slot) const;

    /// The node as a joint in this pose, with the limits that it was given. Any other node is a ball with none.
    kinematics::Link link(int node) const;
    /// The numbers that move it, without the cost of its angles.
    kinematics::JointState stateOf(int node) const;
    /// These joints, each below the one before, with a point in the axes of `carrier`, which is the last or below it.
    /// A capture that breaks its limits has them widened to hold its pose.
    kinematics::Chain chain(std::span<const int> joints, int carrier, const kinematics::Vector3 &point) const;

private:
    /// Where a node's numbers are. A pose does not need its angles, and they cost more than all the rest.
    enum class Held : char {
        InValues,
        InRotation, ///< Its angles are to be worked out
        InPose,     ///< So are its rotation and its translation, from its player's pose
    };

    /// A player at this time.
    struct Playing {
        animation::Pose pose;
        animation::BodyState state;
        kinematics::Transform placement;
    };

    void evaluateNode(int node, std::span<const Override> overrides);
    void evaluateChannels(int node, std::span<const Override> overrides);
    /// Takes a joint's numbers from its player's pose. Returns the degrees that its rotation has beyond its channels.
    kinematics::Vector3 takeFromPose(int node, bool needsAngles);
    void carry(int follower);
    void play(int player, std::span<const Override> overrides);
    void keepFeetPlanted(int player, std::span<const Override> overrides);
    kinematics::Quaternion rotationOf(int node) const;

    void solve(std::span<const Override> overrides);
    void solve(const IkBinding &binding);
    void solve(const ConstraintBinding &binding);
    void aim(const ConstraintBinding &binding, double weight);
    /// Turns a node this share of the way to a rotation in the world, as far as its joint allows.
    void turnTowards(int node, const kinematics::Quaternion &wanted, double share);
    void placeSubtree(int top);
    void setPose(int node, const kinematics::Link &link);
    void place(int node);
    kinematics::Transform localTransform(int node) const;
    kinematics::Transform between(int ancestor, int node) const;
    const double *valuesOf(int node) const { return &m_values[m_compiled->entries()[node].firstValue]; }

    const CompiledScene *m_compiled = nullptr;
    /// The compilation whose still values are in m_values wherever evaluation does not write; 0 if none.
    quint64 m_valuesSerial = 0;
    double m_time = 0;
    std::vector<double> m_values;
    std::vector<kinematics::Quaternion> m_rotations;
    std::vector<Held> m_held;
    std::vector<kinematics::Transform> m_world;
    /// By follower: what stands in for its parent.
    std::vector<kinematics::Transform> m_carriers;
    /// By player.
    std::vector<Playing> m_playing;
    animation::ModelPose m_scratch;
};

} // namespace marey::eval
