#pragma once

#include "model/base/Progress.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"
#include "widgets/render/Camera.h"

#include <QSize>

namespace marey::render {

inline constexpr QSize usualPictureSize(1280, 720);
inline constexpr int maxPictureSide = 8192;

/// Frames the whole animation, and depends only on the scene and the picture's shape.
struct AutomaticCamera {
};
/// A camera node, or a camera that stays still.
using CameraChoice = std::variant<AutomaticCamera, NodeId, Camera>;

/// What to render.
struct Shot {
    CameraChoice camera;
    QSize size = usualPictureSize;
    /// The scene's, if not set.
    std::optional<double> fps;
    /// Counted at `fps`. If not set, those between the marks. A single picture shows the first.
    std::optional<FrameRange> frames;
    /// One picture at this time in seconds, in place of `frames`.
    std::optional<double> at;
    /// If not set, only the automatic camera shows it: nothing else would show that it moves.
    std::optional<bool> grid;
    /// Quicker, with jagged edges and coarse shadows.
    bool isDraft = false;
    /// Only for PNGs: there is no sky and no floor, but for the shadows on it.
    bool isTransparent = false;
    /// The share of a frame for which the shutter is open, from 0 to 1.
    double shutter = 0;
};

/// The scene's first camera, or else the automatic one.
CameraChoice usualCamera(const scene::Scene &scene);
/// The first camera with this name or, failing that, this id. A failure lists those that there are.
Result<CameraChoice> cameraNamed(const scene::Scene &scene, const QString &name);
/// Fails, giving the limits, unless a picture can have this size.
Result<> checkSize(const QSize &size);

/// Renders to a picture, a series or a video, as mediumOf says. It needs no display, and runs on any thread that has no
/// OpenGL context current. A failure or a cancellation leaves any old files whole.
Result<> renderShot(const scene::Scene &scene, const scene::Catalog &catalog, Shot shot, const QString &path,
                    Progress &progress);

} // namespace marey::render
