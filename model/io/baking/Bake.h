#pragma once

#include "model/animation/Motion.h"
#include "model/io/Format.h"
#include "model/kinematics/Rotation.h"

/// The evaluated motion of a scene's joints as rigid bones, which is all that a capture format holds.
namespace marey::io::baking {

/// The skeleton has each joint followed by its tip, and the motion is rigid: see eval::EvaluatedPose.
struct Baked {
    /// The bones that are no tips.
    std::vector<int> joints() const;
    bool isLeaf(int joint) const { return joint + 2 == std::ssize(skeleton) || skeleton[joint + 2].parent != joint; }
    const animation::Series<kinematics::Vector3> &tips(int joint) const { return motion.translations[joint + 1]; }

    /// The still value of the joint's node, if it has one.
    template <typename T>
    T valueOr(int joint, const QString &key, const T &fallback) const
    {
        return nodes[joint] && nodes[joint]->values.contains(key) ? std::get<T>(nodes[joint]->values.at(key))
                                                                  : fallback;
    }

    /// Its columns in the file that it came from, such as "tx" and "rz".
    QStringList sourceChannels(int joint) const
    {
        return valueOr(joint, "channels", QString()).split(' ', Qt::SkipEmptyParts);
    }

    animation::Skeleton skeleton;
    animation::Motion motion;
    /// By bone; null for a root that was added.
    std::vector<const scene::Node *> nodes;
};

/// With `One`, several roots get a still one called "root" above them, with a warning.
enum class Roots { Any, One };

/// The indices of the scene's joints.
std::vector<int> jointsOf(const scene::Scene &scene);

/// The nearest character above the node, if its skeleton came in this format ("bvh" or "asf"); otherwise null.
const scene::Node *importedCharacter(const scene::Scene &scene, const scene::Catalog &catalog, int index,
                                     const QString &source);

/// These joints, whose indices rise, at the scene's marked frames. Throws a Failure if the motion cannot be evaluated.
/// The result points into `scene`.
Baked bake(const scene::Scene &scene, const scene::Catalog &catalog, std::vector<int> joints, UpAxis up, Roots roots,
           Warnings &warnings, Progress &progress);

/// Gives a model's joints the world's axes as their own in the bind pose, for a format whose rest pose has no
/// rotations. Otherwise the bones of most rigs would rest in a heap along one axis.
void squareAxes(Baked &baked, const scene::Scene &scene, const scene::Catalog &catalog);

/// Whether any of the vectors is further than `tolerance` from `from`.
bool strays(std::span<const kinematics::Vector3> vectors, const kinematics::Vector3 &from, double tolerance);

/// The distance in metres below which nothing is taken to move, for a file in this unit.
inline double stillDistance(double unit)
{
    return std::min(2e-6, 1e-4 * unit);
}

} // namespace marey::io::baking
