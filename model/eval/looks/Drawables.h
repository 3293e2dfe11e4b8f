#pragma once

#include "model/assets/PosedMesh.h"
#include "model/geometry/Mesh.h"
#include "model/kinematics/Math.h"

#include <marey/plugin/ParticleSystem.h>

#include <optional>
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

/// How a plain surface takes the light. Each is as the mesh's property of that name.
struct Finish {
    bool operator==(const Finish &) const = default;

    float roughness = 0.6F;
    float metalness = 0;
    float emission = 0;
};

struct MeshInstance {
    geometry::MeshPtr mesh;
    /// From the mesh's axes to the world's. It may mirror, shear or flatten.
    kinematics::Transform transform;
    Color color;
    int node = 0;
    Finish finish;
    /// Things stand on it.
    bool isGround = false;
};

/// A model's mesh with its materials, or a mannequin.
struct ModelInstance {
    /// The node that this place in the palette stands for.
    int nodeAt(std::size_t place) const { return place == 0 ? node : joints[place - 1]; }

    assets::PosedMesh posed;
    Eigen::AlignedBox3d bounds;
    /// The nodes of its skin's joints.
    std::vector<int> joints;
    int node = 0;
};

/// Many small spheres, drawn in one go.
struct Cloud {
    std::vector<plugin::Picture::Sphere> spheres;
    /// Unlit, adding their light to what is behind them, and casting no shadow.
    bool glows = false;
    int node = 0;
    /// As in plugin::Picture.
    std::vector<plugin::Picture::Point> tails;
    std::size_t thinning = 1;
    std::size_t spheresEach = 1;
};

/// A hairline that helps with editing. Never part of a rendered picture.
struct Guide {
    kinematics::Vector3 from;
    kinematics::Vector3 to;
    int node = 0;
};

/// A flat-coloured line with round ends, as wide at any distance. Bodies hide it, but not a floor that it lies on.
struct Line {
    enum class Role : char {
        /// It is what there is to see of its node: a click picks it, and views frame it.
        Body,
        /// It only tells something about its node, as a footprint does.
        Mark,
        /// A mark that is never part of a rendered picture.
        Helper,
        /// A bone that is shown through its body. It is never rendered either, and a click picks it before the body.
        Bone,
    };

    kinematics::Vector3 from;
    kinematics::Vector3 to;
    Color color;
    int node = 0;
    /// Pixels, before the pixel ratio.
    float width = 2;
    float opacity = 1;
    Role role = Role::Mark;
};

struct Cone {
    /// Of unit length.
    kinematics::Vector3 axis;
    /// Radians from the axis, at which the light starts to fade and at which it has gone.
    double inner = 0;
    double outer = 0;
};

struct Light {
    kinematics::Vector3 position;
    /// The way that it shines, of unit length. Without one it shines all round from its position.
    std::optional<kinematics::Vector3> direction;
    Color color;
    double strength = 1;
    /// The distance at which a light with no direction has half its strength.
    double range = 1;
    bool castsShadows = true;
    int node = 0;
    /// Set for one with no direction that shines only within a cone.
    std::optional<Cone> cone;
};

/// The background, the endless floor, and the light that comes from them.
struct Sky {
    Color zenith;
    Color horizon;
    Color floor;
    float strength = 1;
    bool isFloorSolid = true;
};

/// A line in a marker's axes. A marker is the same size at any distance, and the unit is the arm of a plain one.
struct Stroke {
    kinematics::Vector3 from;
    kinematics::Vector3 to;
};

/// Shows where a node with no body is, so that it can be seen and clicked. Never part of a rendered picture.
struct Marker {
    /// The name of the node's icon.
    QString icon;
    kinematics::Transform transform;
    int node = 0;
    /// For equipment, such as a camera. With none it is a plain cross.
    std::vector<Stroke> strokes;
};

/// What there is to see of a Frame, in world space. Drawing, picking and export need nothing else, so they know no node
/// kinds. `node` is the index of the node that a thing belongs to.
struct Drawables {
    std::vector<Capsule> capsules;
    std::vector<MeshInstance> meshes;
    std::vector<ModelInstance> models;
    std::vector<Marker> markers;
    std::vector<Light> lights;
    std::vector<Cloud> clouds;
    std::vector<Guide> guides;
    std::vector<Line> lines;
    /// The first in the tree.
    std::optional<Sky> sky;

    void clear();
    /// The box round it all; empty if there is nothing. Equipment stands apart from what it shows, and is left out.
    Eigen::AlignedBox3d bounds() const;
};

} // namespace marey::eval
