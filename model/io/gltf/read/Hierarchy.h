#pragma once

#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// A document's nodes as they stand in the file, by index.
struct Hierarchy {
    struct Placed {
        kinematics::Transform local() const
        {
            return kinematics::Transform(Eigen::Translation3d(translation) * rotation * Eigen::Scaling(scale));
        }

        int parent = -1;
        kinematics::Vector3 translation = kinematics::Vector3::Zero();
        kinematics::Quaternion rotation = kinematics::Quaternion::Identity();
        kinematics::Vector3 scale = kinematics::Vector3::Ones();
        kinematics::Transform world = kinematics::Transform::Identity();
        /// The scene that the file shows has it.
        bool isShown = true;
    };

    /// Throws a Failure unless the nodes form trees.
    explicit Hierarchy(const Document &document);

    std::vector<Placed> nodes;
    /// Depth first, starting with the scene that is shown.
    std::vector<int> order;
};

/// A matrix as a translation, a rotation and a scale, without any shear. One that mirrors has a negative X.
Hierarchy::Placed decomposed(const kinematics::Transform &matrix);

} // namespace marey::io::gltf
