#pragma once

#include "model/eval/looks/Drawables.h"

#include <span>

namespace marey::render {

/// A light as the shaders see it.
struct Lamp {
    /// The way towards it (w = 0), or its local position (w = 1).
    Eigen::Vector4f place;
    /// Linear, times its strength; w is one over its range squared.
    Eigen::Vector4f color;
    /// Its dot product with the way from the lamp, as a point, rises from 0 to 1 over the edge of a spot's beam.
    Eigen::Vector4f cone = Eigen::Vector4f::UnitW();
    /// Set for a spot.
    std::optional<eval::Cone> beam;
};

struct Lighting {
    /// As in view.glsl.
    static constexpr int maxLamps = 8;

    static constexpr int maxShadows = 4;

    /// Never empty.
    std::vector<Lamp> lamps;
    /// So many of the first of them cast shadows.
    int shadows = 1;
    /// The scene has no lights of its own.
    bool isDefault = false;
};

/// `origin` is the world's position of the local origin.
Lighting lightingFor(std::span<const eval::Light> lights, const kinematics::Vector3 &origin);

/// Empty unless there are more lights than can shine.
QString whyTooMany(std::span<const eval::Light> lights);

/// From sRGB, with an alpha of 1.
Eigen::Vector4f linearColor(const eval::Color &srgb);

} // namespace marey::render
