#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Binding.h"

/// Brings a clip from one character to another.
namespace marey::edit {

/// A character in its scene, which must outlive it.
struct Actor {
    Actor(const scene::Scene &home, const eval::Context &caches, int character)
        : scene(home), context(caches), index(character), binding(home, caches, character)
    {}

    const animation::Skeleton &skeleton() const { return binding.skeleton(); }
    const scene::Node &node() const { return scene.node(index); }
    const scene::Node &joint(int point) const { return scene.node(binding.nodeOf(point)); }
    /// Its strips, without a lone T-pose at the start.
    std::vector<scene::Strip> strips() const;

    const scene::Scene &scene;
    eval::Context context;
    int index;
    eval::Binding binding;
};

/// Whether every joint of `from` is in `to` with the same key, place, axes and parent, and `to` has no other with a
/// key. Their clips then suit both as they are.
bool hasSameSkeleton(const Actor &from, const Actor &to);

/// Whether the clip gives `to` the very poses that it gives `from`.
bool playsAsItIs(const Actor &from, const scene::Clip &clip, const Actor &to);

/// The clip of `from` as `to` must have it. Between skeletons with the same joints, matched by key with or without a
/// namespace, it is converted for the up axis, the rotation orders and the length of the legs, with a warning of joints
/// that have no match. Between other humanoids it is retargeted. Otherwise it fails, naming what differs and what is
/// missing.
Result<scene::Clip> transferredClip(const Actor &from, const scene::Clip &clip, const Actor &to);

/// The same for what a strip plays. A clip that is retargeted loses the frames before the strip's, such as a lone
/// T-pose, whose jump would spoil the contacts; the strip is changed to suit.
Result<scene::Clip> transferredClip(const Actor &from, scene::Strip &strip, const Actor &to);

/// Gives the character's gimbals every ring that the clip turns.
scene::Scene withRingsFor(scene::Scene scene, int character, const scene::Clip &clip);

/// Gives `clip` the id of one in the scene with the same name and samples; with none, adds it under an unused id.
ClipId adoptClip(scene::Scene &scene, scene::Clip clip);

/// "a, b, c and 4 more".
QString someOf(const QStringList &names);

} // namespace marey::edit
