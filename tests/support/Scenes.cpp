#include "tests/support/Scenes.h"

#include <cmath>
#include <functional>
#include <numbers>

namespace marey::test {

using namespace scene;

Node makeNode(const QString &name, const QString &type, const QString &parent, std::map<QString, Value> values)
{
    return {.id = NodeId(name), .name = name, .type = type, .parent = NodeId(parent), .values = std::move(values)};
}

Curve makeCurve(std::vector<Key> keys, const QString &type)
{
    return {.type = type, .keys = std::move(keys)};
}

Scene makeScene(const std::vector<Node> &nodes, const Timing &timing)
{
    return *Scene().withTiming(timing).withNodes({nodes.begin(), nodes.end()});
}

ChannelRef channel(const QString &node, const QString &name)
{
    return {NodeId(node), name};
}

std::map<QString, Samples> samplesOf(const JointTracks &tracks)
{
    std::map<QString, Samples> all;
    for (const QString &name : tracks.channels())
        all[name] = tracks.driving(name)->values[animation::TrackPlace(name).component];
    return all;
}

Scene ballScene()
{
    Node ball = makeNode("ball", "mesh", {}, {{"size", Vec3{0.2, 0.2, 0.2}}});
    ball.curves["translation.y"] = makeCurve({{0, 1}, {1, 3}, {3, 2}}, "linear");
    return makeScene({ball, makeNode("stand")});
}

Scene legScene()
{
    Clip clip{.id = ClipId("take"), .name = "take", .fps = 60, .fpsAssumed = true, .frameCount = 121};
    const auto sampled = [&](const std::function<double(double)> &at) {
        std::vector<double> values(clip.frameCount);
        for (int frame = 0; frame < clip.frameCount; ++frame)
            values[frame] = at(frame / clip.fps);
        return Samples(values);
    };
    clip.tracks["hip"]["translation.x"] = sampled([](double t) { return t; });
    clip.tracks["thigh"]["rotation.x"] = sampled([](double t) { return 30 * std::sin(std::numbers::pi * t); });
    clip.tracks["thigh"]["rotation.y"] = sampled([](double) { return 0; });
    clip.tracks["thigh"]["rotation.z"] = sampled([](double t) { return 10 * t; });
    clip.tracks["shin"]["rotation.x"] = sampled([](double t) { return 20 * t; });

    const auto joint = [](const QString &name, const QString &parent, const QString &axes, double y, double length) {
        return makeNode(name, "joint", parent,
                        {{"joint", QString("gimbal")},
                         {"axes", axes},
                         {"bind", name},
                         {"translation", Vec3{0, y, 0}},
                         {"tip", Vec3{0, -length, 0}}});
    };
    Node figure = makeNode("figure", "character");
    figure.strips.push_back({.clip = clip.id});
    return makeScene({figure, joint("hip", "figure", "none", 1, 0), joint("thigh", "hip", "xyz", 0, 0.5),
                      joint("shin", "thigh", "x", -0.5, 0.4)},
                     {.fps = 60, .length = 2})
        .withClip(clip);
}

} // namespace marey::test
