#include "model/io/gltf/write/Equipment.h"

#include "model/eval/Viewpoint.h"

#include <numbers>

namespace marey::io::gltf {

void addCameras(Document &document, const Originals &originals, const Rest &rest, Tree &tree)
{
    // glTF needs these, and Marey chooses them anew for each picture.
    constexpr double nearest = 0.05;
    constexpr double farthest = 2000;
    constexpr double aspect = 16.0 / 9;
    const scene::Scene &scene = rest.frame().compiled().scene();
    for (const int node : eval::camerasIn(scene)) {
        if (scene.node(node).origin.node() && originals.isUnchanged(node, {"projection", "fov", "height"}))
            continue;
        const eval::Viewpoint viewpoint = eval::viewpointOf(rest.frame(), node);
        QJsonObject lens{{"znear", nearest}, {"zfar", farthest}};
        if (viewpoint.height) {
            lens["ymag"] = *viewpoint.height / 2;
            lens["xmag"] = *viewpoint.height / 2 * aspect;
        } else {
            lens["yfov"] = kinematics::toRadians(viewpoint.fov);
        }
        const QString type = viewpoint.height ? "orthographic" : "perspective";
        tree.jsonOf(node)["camera"] =
            document.add("cameras", {{"name", scene.node(node).name}, {"type", type}, {type, lens}});
    }
}

void addLights(Document &document, const Originals &originals, const Rest &rest, Tree &tree)
{
    const eval::CompiledScene &compiled = rest.frame().compiled();
    const scene::Scene &scene = compiled.scene();
    for (int node = 0; node < scene.nodeCount(); ++node) {
        if (scene.node(node).origin.node() && !originals.isOnShow(node))
            setWithin(tree.jsonOf(node), "extensions", lightsExtension, QJsonValue::Undefined);
    }
    for (const eval::Light &source : rest.drawables().lights) {
        if (scene.node(source.node).origin.node() &&
            originals.isUnchanged(source.node, {"light", "strength", "range", "color", "cone", "softness"}))
            continue;
        // Under pi lux a matt surface shows its own colour. A point light, in candelas, gives half of that at its
        // range.
        const double intensity =
            std::numbers::pi * source.strength * (source.direction ? 1 : source.range * source.range / 2);
        QJsonObject json{{"name", scene.node(source.node).name},
                         {"type", source.direction ? "directional"
                                  : source.cone    ? "spot"
                                                   : "point"},
                         {"color", jsonArray(assets::toLinear(source.color))},
                         {"intensity", intensity}};
        if (source.cone)
            json["spot"] = QJsonObject{{"innerConeAngle", std::min(source.cone->inner, 0.999 * source.cone->outer)},
                                       {"outerConeAngle", source.cone->outer}};
        const int light = document.add("lights", json);
        setWithin(tree.jsonOf(source.node), "extensions", lightsExtension, QJsonObject{{"light", light}});
        document.useExtension(lightsExtension);
    }
}

} // namespace marey::io::gltf
