#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

struct LengthEdit {
    scene::Scene scene;
    int deletedKeys = 0;
    /// Those that took another type, and those that no longer wrap or repeat, so that their motion could stay.
    int retypedCurves = 0;
    int unloopedCurves = 0;
};

/// Shortening deletes the authored keys past the new end, and marks there, but never a clip's samples. The
/// motion up to the new end stays as it was: see cutCurve. Fails if the length is negative or has too many frames.
Result<LengthEdit> setLength(const scene::Scene &scene, const eval::Context &context, double seconds);

/// Lengthens the scene to fit something that is added to it; one with no nodes takes all of that timing. Fails if it
/// would have too many frames.
Result<scene::Scene> makeRoomFor(const scene::Scene &scene, const Timing &added);

/// Keys and clips stay at their seconds. Fails if the rate is not valid or gives too many frames.
Result<scene::Scene> setFps(const scene::Scene &scene, double fps);

/// Sets or clears a mark. One that passes the other clears it.
scene::Scene setInMark(const scene::Scene &scene, std::optional<double> time);
scene::Scene setOutMark(const scene::Scene &scene, std::optional<double> time);

/// Says what rate a clip was recorded at. Its offsets and its cycle stay on their samples. A scene that ran at the
/// clip's rate, or ended with it, still does, and no key is deleted.
Result<scene::Scene> setClipFps(const scene::Scene &scene, const ClipId &id, double fps);

} // namespace marey::edit
