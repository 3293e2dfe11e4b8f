#pragma once

#include "model/animation/Motion.h"
#include "model/io/Format.h"
#include "model/kinematics/Rotation.h"

/// The evaluated motion of a scene's joints as rigid bones, which is all that a capture format holds.
namespace marey::io::baking {

/// A joint at each frame, in the axes of the joint above it; those of a root are the file's. Any nodes between the two,
/// and any scale, are worked in. Metres.
struct Bone {
    static constexpr int noParent = -1;

    /// Null for a root that was added.
    const scene::Node *node = nullptr;
    QString name;
    int parent = noParent;
    bool isLeaf = true;
    animation::Series<kinematics::Vector3> places;
    animation::Series<kinematics::Quaternion> turns;
    /// In its own axes.
    animation::Series<kinematics::Vector3> tips;
    /// What the joint's rotation channels show. Often they are the angles of `turns`, but not always.
    animation::Series<kinematics::Vector3> statedAngles;

    /// The node's still value, if it has one.
    template <typename T>
    T valueOr(const QString &key, const T &fallback) const
    {
        return node && node->values.contains(key) ? std::get<T>(node->values.at(key)) : fallback;
    }
    kinematics::Vector3 stillVector(const QString &key) const
    {
        return kinematics::toVector(valueOr(key, scene::Vec3{}));
    }
    /// Its columns in the file that it came from, such as "tx" and "rz".
    QStringList sourceChannels() const { return valueOr("channels", QString()).split(' ', Qt::SkipEmptyParts); }
};

/// The indices of the scene's joints.
std::vector<int> jointsOf(const scene::Scene &scene);

/// The nearest character above the node, if its skeleton came in this format ("bvh" or "asf"); otherwise null.
const scene::Node *importedCharacter(const scene::Scene &scene, const scene::Catalog &catalog, int index,
                                     const QString &source);

/// A bone for each of these joints, whose indices rise, at the scene's marked frames. Throws a Failure if the motion
/// cannot be evaluated. The bones point into `scene`.
std::vector<Bone> bake(const scene::Scene &scene, const scene::Catalog &catalog, const std::vector<int> &joints,
                       UpAxis up, Warnings &warnings, Progress &progress);

/// If there are several roots, puts a still one called "root" above them, with a warning.
void joinRoots(std::vector<Bone> &bones, Warnings &warnings);

/// Whether any of the vectors is further than `tolerance` from `from`.
bool strays(std::span<const kinematics::Vector3> vectors, const kinematics::Vector3 &from, double tolerance);

/// The distance in metres below which nothing is taken to move, for a file in this unit.
inline double stillDistance(double unit)
{
    return std::min(2e-6, 1e-4 * unit);
}

} // namespace marey::io::baking
