#pragma once

#include "model/geometry/Mesh.h"
#include "model/kinematics/Math.h"

#include <vector>

namespace marey::eval {

/// Red, green and blue in sRGB, from 0 to 1.
using Color = Eigen::Vector3f;

/// All points within `radius` of the line between the ends, which may coincide.
struct Capsule {
    kinematics::Vector3 from;
    kinematics::Vector3 to;
    double radius = 0;
    Color color;
    int node = 0;
};

struct MeshInstance {
    geometry::MeshPtr mesh;
    /// From the mesh's axes to the world's. It may mirror, shear or flatten.
    kinematics::Transform transform;
    Color color;
    int node = 0;
};

/// Shows where a node with no body is, so that it can be seen and clicked. Never part of a rendered picture.
struct Marker {
    /// The name of the node's icon.
    QString icon;
    kinematics::Transform transform;
    int node = 0;
};

/// What there is to see of a Frame, in world space. Drawing, picking and export need nothing else, so they know no node
/// kinds. `node` is the index of the node that a thing belongs to.
struct Drawables {
    std::vector<Capsule> capsules;
    std::vector<MeshInstance> meshes;
    std::vector<Marker> markers;

    void clear();
    /// The box round all that belongs to the nodes from `first` up to `end`; empty if nothing does.
    Eigen::AlignedBox3d bounds(int first = 0, int end = std::numeric_limits<int>::max()) const;
};

} // namespace marey::eval
