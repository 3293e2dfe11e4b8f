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
};

struct Lighting {
    /// As in view.glsl.
    static constexpr int maxLamps = 8;

    /// Never empty. The first is the key light, the only one that may cast shadows.
    std::vector<Lamp> lamps;
    bool castsShadows = true;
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
