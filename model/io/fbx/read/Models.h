#pragma once

#include "model/io/fbx/read/Objects.h"
#include "model/kinematics/Rotation.h"

#include <span>
#include <unordered_map>

namespace marey::io::fbx {

/// A translation in metres, a rotation and a scale.
struct Placement {
    kinematics::Vector3 translation = kinematics::Vector3::Zero();
    kinematics::Quaternion rotation = kinematics::Quaternion::Identity();
    kinematics::Vector3 scale = kinematics::Vector3::Ones();
};

/// By model.
using Placements = std::vector<Placement>;

/// The properties that place a model and can be animated.
inline constexpr std::array<std::string_view, 3> placingProperties{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

/// A node of the file's tree, which FBX calls a model.
class Model
{
public:
    /// Of the placing properties, in the file's unit and in degrees.
    using Values = std::array<kinematics::Vector3, 3>;
    /// What its parent's scale does to it.
    enum class Inherits { ByAxis, Wholly, Nothing };

    Model(const Object &given, int above, double unit);

    /// With its pivots, its offsets and the rotations before and after its own worked in.
    Placement placed(const Values &values) const;

    const Object *object;
    int parent;
    Values rest;
    kinematics::RotationOrder order;
    Inherits inherits;
    /// From the axes of its geometry, in the file's unit, to its own in metres. Its children are not moved by it.
    kinematics::Transform geometric;

private:
    double m_unit;
    kinematics::Quaternion m_before = kinematics::Quaternion::Identity();
    kinematics::Quaternion m_after = kinematics::Quaternion::Identity();
    kinematics::Vector3 m_rotationOffset;
    kinematics::Vector3 m_rotationPivot;
    kinematics::Vector3 m_scalingOffset;
    kinematics::Vector3 m_scalingPivot;
};

struct Models {
    /// Throws a Failure unless they form trees.
    explicit Models(const Objects &objects);

    /// Parents first.
    std::vector<Model> all;
    std::unordered_map<const Object *, int> indices;
};

/// Rewrites poses for a tree with Y up in which every node inherits all of its parent's transform, and gives each
/// model's parent there. That cannot hold a model which escapes a parent's uneven scale. If `keepsScales`, such a one
/// is hung from further up; otherwise all scales are worked into the translations.
std::vector<int> toPlainTree(const Models &models, const Objects &objects, bool keepsScales,
                             std::span<Placements *const> poses);

} // namespace marey::io::fbx
