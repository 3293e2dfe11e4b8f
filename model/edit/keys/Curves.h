#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <functional>

namespace marey::edit {

/// Whether the channel exists and may have a curve.
bool takesCurve(const scene::Scene &scene, const eval::Context &context, const ChannelRef &channel);

/// Gives the channel this curve. One with no keys removes the channel's curve, unless it is an expression.
scene::Scene setCurve(const scene::Scene &scene, const ChannelRef &channel, scene::Curve curve);

/// Calls `change` on a copy of the curve of each of these channels that has one.
scene::Scene changeCurves(const scene::Scene &scene, const std::vector<ChannelRef> &channels,
                          const std::function<void(scene::Curve &)> &change);

/// Makes the channels' curves expressions, and gives one to each that has no curve. A first formula is the number that
/// the curve gives at `time`.
scene::Scene useExpressions(const scene::Scene &scene, const eval::Context &context,
                            const std::vector<ChannelRef> &channels, double time);

/// The curve whose every value is `factor` times this one's, plus `rise`.
scene::Curve mappedValues(scene::Curve curve, double factor, double rise);

/// Sets one of a curve type's parameters, on those of these channels' curves that have that type.
scene::Scene setCurveParameter(const scene::Scene &scene, const std::vector<ChannelRef> &channels, const QString &type,
                               const scene::PropertySpec &spec, const scene::Value &value);

/// Adds each captured channel's offset into its samples and removes its keys, so that no captured frame changes.
/// A clip that anything else plays too is copied first. Muted offsets are left alone.
scene::Scene mergeOffsets(const scene::Scene &scene, const eval::Context &context,
                          const std::vector<ChannelRef> &channels);

} // namespace marey::edit
