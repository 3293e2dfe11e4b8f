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
    return lamp;
}

} // namespace

Lighting lightingFor(std::span<const eval::Light> lights, const kinematics::Vector3 &origin)
{
    if (lights.empty())
        return {{{Eigen::Vector4f(-0.12F, 0.8F, 0.58F, 0).normalized(), {1, 0.95F, 0.87F, 0}}}, true, true};

    // The key is not the strongest light, or shadows would jump from one to another as strengths are animated.
    const auto key = std::ranges::find_if(lights, &eval::Light::castsShadows);
    Lighting lighting{.castsShadows = key != lights.end()};
    if (lighting.castsShadows)
        lighting.lamps.push_back(lampFor(*key, origin));
    for (auto light = lights.begin(); light != lights.end() && lighting.lamps.size() < Lighting::maxLamps; ++light) {
        if (light != key)
            lighting.lamps.push_back(lampFor(*light, origin));
    }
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
