#pragma once

#include "model/eval/looks/DrawableCollector.h"

/// The look of each built-in node kind.
namespace marey::eval::looks {

std::unique_ptr<Look> bones(const scene::NodeKind &kind);
std::unique_ptr<Look> camera(const scene::NodeKind &kind);
std::unique_ptr<Look> character(const scene::Catalog &catalog);
std::unique_ptr<Look> light(const scene::NodeKind &kind);
std::unique_ptr<Look> mesh(const scene::NodeKind &kind, const Budget &budget);
std::unique_ptr<Look> path(const scene::NodeKind &kind);
std::unique_ptr<Look> sky(const scene::NodeKind &kind);

/// For a joint that is inside a mesh: thin lines, if its character shows its bones.
void addBonesThroughBody(const Frame &frame, int node, Drawables &drawables);
/// For any kind that a plugin brings: what it draws of the node itself.
std::unique_ptr<Look> simulated(const plugin::ParticleSystem &plugin);
/// Adds what a system's state draws.
void addState(const Frame &frame, int node, const plugin::SimulationState &state, std::size_t mostSpheres,
              Drawables &drawables);

} // namespace marey::eval::looks
