#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Binding.h"

/// Brings a clip from one character to another with the same joints.
namespace marey::edit {

/// A character in its scene, which must outlive it.
struct Actor {
    Actor(const scene::Scene &home, const eval::Context &context, int character)
        : scene(home), index(character), binding(home, context, character)
    {}

    const animation::Skeleton &skeleton() const { return binding.skeleton(); }
    const scene::Node &node() const { return scene.node(index); }
    const scene::Node &joint(int point) const { return scene.node(binding.nodeOf(point)); }
    /// Its strips, without a lone T-pose at the start.
    std::vector<scene::Strip> strips() const;

    const scene::Scene &scene;
    int index;
    eval::Binding binding;
};

/// Whether every joint of `from` is in `to` with the same key, place, axes and parent, and `to` has no other with a
/// key. Their clips then suit both as they are.
bool hasSameSkeleton(const Actor &from, const Actor &to);

/// The clip of `from` as `to` must have it: for its up axis, its rotation orders and the length of its legs. Joints are
/// matched by key, with or without a namespace. It fails, naming what differs, if the root or a body part has no match,
/// or a joint has another parent or points another way at rest. It warns of other joints that have no match.
Result<scene::Clip> transferredClip(const Actor &from, const scene::Clip &clip, const Actor &to);

/// Gives `clip` the id of one in the scene with the same name and samples; with none, adds it under an unused id.
ClipId adoptClip(scene::Scene &scene, scene::Clip clip);

/// "a, b, c and 4 more".
QString someOf(const QStringList &names);

} // namespace marey::edit
