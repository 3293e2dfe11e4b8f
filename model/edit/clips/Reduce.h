#pragma once

#include "model/base/Progress.h"
#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Metres.
inline constexpr Interval validTolerance{1e-5, 1};
inline constexpr double defaultTolerance = 0.01;

struct ReduceEdit {
    scene::Scene scene;
    /// The character's samples and keys as they were, and its keys now.
    qint64 keysBefore = 0;
    qint64 keys = 0;
    int curves = 0;
    /// The furthest that anything within 10 cm of a bone has moved at any frame, in metres, and where. No joint is
    /// named if the scene was left as it is.
    double error = 0;
    QString joint;
    int frame = 0;
};

/// Moves the character's motion, as it is seen before IK, to few `hermite` keys on its joints. At no frame is a joint,
/// a tip or anything within 10 cm of a bone further than `tolerance` metres from where it was, in the world.
///
/// Its strips go, and the clips that nothing else plays; so does a path that it walks. A character that has only curves
/// keeps them unless the new ones have fewer keys.
Result<ReduceEdit> reduceMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                double tolerance, Progress &progress);

} // namespace marey::edit
