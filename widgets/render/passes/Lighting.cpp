#include "widgets/render/passes/Lighting.h"

#include <algorithm>

namespace marey::render {

namespace {

Lamp lampFor(const eval::Light &light, const kinematics::Vector3 &origin)
{
    Lamp lamp{.color = linearColor(light.color) * static_cast<float>(light.strength)};
    if (light.direction)
        lamp.place << -light.direction->cast<float>(), 0;
    else
        lamp.place << (light.position - origin).cast<float>(), 1;
    lamp.color.w() = light.direction ? 0 : static_cast<float>(1 / (light.range * light.range));
    if (light.cone) {
        const double edge = std::cos(light.cone->outer);
        const double gain = 1 / std::max(std::cos(light.cone->inner) - edge, 0.02 * (1 - edge));
        lamp.cone << (gain * light.cone->axis).cast<float>(), static_cast<float>(-gain * edge);
        lamp.beam = light.cone;
    }
    return lamp;
}

} // namespace

Lighting lightingFor(std::span<const eval::Light> lights, const kinematics::Vector3 &origin)
{
    if (lights.empty())
        return {{{Eigen::Vector4f(-0.12F, 0.8F, 0.58F, 0).normalized(), {1, 0.95F, 0.87F, 0}}}, 1, true};

    // Those are not the strongest, or shadows would jump from one to another as strengths are animated.
    Lighting lighting{.shadows = 0};
    for (const eval::Light &light : lights) {
        const bool casts = light.castsShadows && lighting.shadows < Lighting::maxShadows;
        lighting.lamps.insert(casts ? lighting.lamps.begin() + lighting.shadows++ : lighting.lamps.end(),
                              lampFor(light, origin));
    }
    lighting.lamps.resize(std::min<std::size_t>(lighting.lamps.size(), Lighting::maxLamps));
    return lighting;
}

QString whyTooMany(std::span<const eval::Light> lights)
{
    if (std::ssize(lights) <= Lighting::maxLamps)
        return {};
    return QString("only %1 of the %2 lights can shine; hide those that matter least")
        .arg(Lighting::maxLamps)
        .arg(lights.size());
}

Eigen::Vector4f linearColor(const eval::Color &srgb)
{
    return assets::toLinear(srgb).homogeneous();
}

} // namespace marey::render
