#pragma once

#include "model/eval/curves/CompiledCurve.h"
#include "model/kinematics/Rotation.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// A node's three rotation curves as one rotation that takes the shortest arc from each key to the next.
///
/// The arcs, as rotation vectors, are laid end to end, and a curve of the keys' own type and handles goes through their
/// running sum. So steps, eases and holds keep their timing, and the turn passes smoothly through a key.
class ShortestTurn
{
public:
    /// Null unless the node asks for it, turns freely, has no capture under its keys, and has curves that pass through
    /// their keys.
    static std::shared_ptr<const ShortestTurn> of(const scene::Scene &scene, const scene::Catalog &catalog, int index);

    /// Degrees, nearest to those of the key before.
    kinematics::Vector3 angles(double time) const;

private:
    struct Knot {
        double time = 0;
        kinematics::Vector3 angles;
        kinematics::Quaternion rotation;
        /// The sum of the arcs so far, in radians.
        kinematics::Vector3 sum;
    };

    kinematics::RotationOrder m_order;
    std::vector<Knot> m_knots;
    std::array<CompiledCurve, 3> m_sum;
    bool m_repeats = false;
    /// Each repeat starts from the rotation at which the last ended.
    bool m_carriesOn = false;
};

} // namespace marey::eval
