#pragma once

#include "model/kinematics/Link.h"

#include <vector>

namespace marey::kinematics {

/// Joints that hang one from another, and a point that the last one carries.
struct Chain {
    struct Part {
        /// From the joint's parent's axes to those of the joint before; for the first, to the world's.
        Transform mount = Transform::Identity();
        Link link;
    };

    std::vector<Part> parts;
    /// In the last joint's axes.
    Vector3 effector = Vector3::Zero();

    /// From the axes of a part's parent to the world's.
    Transform parentWorld(std::size_t part) const;
    /// Where a part's joint turns or slides from.
    Vector3 pivot(std::size_t part) const { return parentWorld(part) * parts[part].link.state.translation; }
    Vector3 effectorPosition() const;
    /// The sum of the distances from pivot to pivot to effector, as they are now.
    double length() const;
};

} // namespace marey::kinematics
