#include "model/io/gltf/Equipment.h"

#include "model/eval/Viewpoint.h"

namespace marey::io::gltf {

namespace {

/// From version 2.8.12 on, tinygltf writes the extension from a member, and erases any other.
template <typename Node>
void attachLight(Node &node, int light)
{
    if constexpr (requires { node.light; })
        node.light = light;
    else
        node.extensions["KHR_lights_punctual"] =
            tinygltf::Value(tinygltf::Value::Object{{"light", tinygltf::Value(light)}});
}

} // namespace

void addCameras(Asset &asset, const Rest &rest)
{
    // glTF needs these, and Marey chooses them anew for each picture.
    constexpr double nearest = 0.05;
    constexpr double farthest = 2000;
    constexpr double aspect = 16.0 / 9;
    for (const int node : eval::camerasIn(rest.frame().compiled().scene())) {
        const eval::Viewpoint viewpoint = eval::viewpointOf(rest.frame(), node);
        tinygltf::Camera camera;
        camera.name = asset.model.nodes[node].name;
        if (viewpoint.height) {
            camera.type = "orthographic";
            camera.orthographic.ymag = *viewpoint.height / 2;
            camera.orthographic.xmag = camera.orthographic.ymag * aspect;
            camera.orthographic.znear = nearest;
            camera.orthographic.zfar = farthest;
        } else {
            camera.type = "perspective";
            camera.perspective.yfov = kinematics::toRadians(viewpoint.fov);
            camera.perspective.znear = nearest;
            camera.perspective.zfar = farthest;
        }
        asset.model.nodes[node].camera = append(asset.model.cameras, std::move(camera));
    }
}

void addLights(Asset &asset, const Rest &rest)
{
    for (const eval::Light &source : rest.drawables().lights) {
        tinygltf::Light light;
        light.name = asset.model.nodes[source.node].name;
        light.type = source.direction ? "directional" : "point";
        light.color = linearColor(source.color);
        // Under pi lux a matt surface shows its own colour. A point light, in candelas, gives half of that at its
        // range.
        light.intensity = std::numbers::pi * source.strength * (source.direction ? 1 : source.range * source.range / 2);
        attachLight(asset.model.nodes[source.node], append(asset.model.lights, std::move(light)));
    }
}

} // namespace marey::io::gltf
