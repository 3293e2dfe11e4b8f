#pragma once

#include "model/io/Format.h"

/// Tables with a row for each frame. Use writeAtomically to put one in a file.
namespace marey::io::csv {

struct Options {
    /// The columns of writeCurves, animated or not, in any order. Unset, all that are animated.
    std::optional<std::vector<scene::ChannelRef>> channels;
    /// Counted at the table's rate. Unset, from the scene's in mark to its out mark.
    std::optional<scene::FrameRange> frames;
    /// Rows a second. Unset, the scene's rate.
    std::optional<double> fps;
};

/// Each channel's resulting value. Fails, naming the plugin, if one of them needs a curve type that is missing.
scene::Result<> writeCurves(const scene::Scene &scene, const scene::Catalog &catalog, const Options &options,
                            QIODevice &device, scene::Progress &progress);

/// Each node's place in the world, and the tip of each leaf bone. Fails likewise.
scene::Result<> writePositions(const scene::Scene &scene, const scene::Catalog &catalog, const Options &options,
                               QIODevice &device, scene::Progress &progress);

} // namespace marey::io::csv
