#pragma once

#include "model/eval/looks/Drawables.h"

#include <array>
#include <functional>

namespace marey::render {

/// Bodies drawn translucent in one colour, behind and before the real ones as their depths say. They cast no shadows.
struct Ghost {
    eval::Drawables bodies;
    eval::Color tint;
    float opacity = 0.3F;
};

/// How far a marker's arms reach, in pixels.
inline constexpr double markerRadius = 9;

struct Options {
    /// Node indices, sorted.
    std::vector<int> selected;
    /// The lines on the ground. The ground and its shadows are drawn either way.
    bool grid = true;
    /// Otherwise there is no sky and no floor, but for the shadows on it, and colours are premultiplied.
    bool backdrop = true;
    /// Markers, axes, the selection, guides, helper lines and `ghosts`: what helps with editing but is no part of the
    /// scene.
    bool helpers = true;
    std::vector<Ghost> ghosts;
    /// Device pixels for each pixel that widths are given in.
    double pixelRatio = 1;
    /// If it is set and says so, the picture is left unfinished.
    std::function<bool()> isAbandoned;

    eval::Color selectionColor{1, 0.6F, 0.25F};
    eval::Color markerColor{0.75F, 0.78F, 0.83F};
    eval::Color xAxisColor{0.94F, 0.36F, 0.37F};
    eval::Color zAxisColor{0.34F, 0.61F, 0.96F};

    bool highlights(int node) const { return helpers && std::ranges::binary_search(selected, node); }
};

} // namespace marey::render
