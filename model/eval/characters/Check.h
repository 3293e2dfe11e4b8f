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

    /// The least CheckOptions::maxMove under which it can be mended.
    double move = 0;
    /// How many it stands for.
    int times = 1;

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

/// A part of the body that is on the ground, or holds on to something.
struct Touch {
    /// "left foot", "right knee", "left hand" or "seat".
    QString part;
    /// The scene's frames.
    FrameRange frames;
    /// Millimetres over the floor.
    double height = 0;
};

struct CheckReport {
    KindSummary summary(FaultKind kind) const;
    /// The CheckOptions::maxMove, in whole centimetres, that the furthest of the findings needs; 0 if `allowed` will
    /// do.
    int centimetresNeeded(double allowed) const;

    /// The worst first.
    std::vector<Finding> findings;
    /// The feet's: the user's, or else those detected.
    std::vector<scene::Contact> contacts;
    /// Those of every part, in rising start.
    std::vector<Touch> touches;
    /// No legs were found, so the feet were not checked.
    bool lacksLegs = false;
    /// Degrees by which the ground is taken to slope, so that no foot floats or sinks; 0 if it is flat.
    double ramp = 0;
};

/// What a repair did to the body.
struct RepairEffect {
    /// "moved a joint by up to 41 mm (lfoot, frame 120)", "tilted the take by 1.4°" and so on.
    QStringList descriptions() const;

    /// Millimetres: the furthest that a joint is kept from where it was, levelling and glitches aside.
    double moved = 0;
    /// Which, and in which of the scene's frames before the repair. Empty if none was moved.
    NodeId joint;
    QString jointName;
    int frame = 0;
    /// Of the whole take: degrees, and millimetres upwards.
    double tilt = 0;
    double shift = 0;
    /// Millimetres taken out of the body's travel.
    double shortening = 0;
    /// Frames in which a spike, a dropout or a T-pose was replaced, and T-poses that were dropped from the ends.
    int replacedFrames = 0;
    int droppedFrames = 0;
};

/// Examines the character's motion as it shows in the world. Fails if it is no character with joints, or if cancelled.
Result<CheckReport> check(const scene::Scene &scene, const Context &context, const NodeId &character,
                          const CheckOptions &options, Progress &progress);

} // namespace marey::eval
