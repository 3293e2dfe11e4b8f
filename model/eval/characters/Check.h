#pragma once

#include "model/base/Progress.h"
#include "model/eval/Context.h"
#include "model/repair/Fault.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

using FaultKind = animation::repair::Kind;
using FaultUnit = animation::repair::Unit;
using CheckOptions = animation::repair::Options;

/// Something wrong with a character's motion.
struct Finding {
    FaultKind kind = FaultKind::Slide;
    /// For a foot, its ankle; for the whole body, its hips.
    NodeId joint;
    QString jointName;
    /// The scene's frames.
    FrameRange frames;
    double size = 0;
    FaultUnit unit = FaultUnit::Millimetres;
    /// Roughly the millimetres of error that the eye sees, so that kinds can be compared.
    double severity = 0;

    /// "lfoot slides 41 mm".
    QString description() const;
    bool operator==(const Finding &) const = default;
};

/// "41 mm", "3.2°" or "2 frames".
QString sizeText(double size, FaultUnit unit);

struct KindSummary {
    int count = 0;
    /// Of the worst.
    double size = 0;
    FaultUnit unit = FaultUnit::Millimetres;
};

struct CheckReport {
    /// The worst first.
    std::vector<Finding> findings;
    /// The user's, or else those detected.
    std::vector<scene::Contact> contacts;

    KindSummary summary(FaultKind kind) const;
};

/// Examines the character's motion as it shows in the world. Fails if it is no character with joints, or if cancelled.
Result<CheckReport> check(const scene::Scene &scene, const Context &context, const NodeId &character,
                          const CheckOptions &options, Progress &progress);

} // namespace marey::eval
