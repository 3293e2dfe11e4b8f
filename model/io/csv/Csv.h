#pragma once

#include "model/io/Format.h"

/// Tables with a row for each frame or key. Use writeAtomically to put one in a file.
namespace marey::io::csv {

struct Options {
    /// The columns of writeCurves, animated or not, in any order. Unset, all that are animated.
    std::optional<std::vector<ChannelRef>> channels;
    /// Counted at the table's rate. Unset, from the scene's in mark to its out mark.
    std::optional<FrameRange> frames;
    /// Rows a second. Unset, the scene's rate.
    std::optional<double> fps;

    /// Whether writeKeys keeps a key at this time.
    bool includes(double time, const Timing &timing) const
    {
        const double rate = fps.value_or(timing.fps);
        return !frames || (time >= frames->first / rate - sameTime && time <= frames->last / rate + sameTime);
    }
};

/// Each channel's resulting value. Fails, naming the plugin, if one of them needs a curve type that is missing.
Result<> writeCurves(const scene::Scene &scene, const scene::Catalog &catalog, const Options &options,
                     QIODevice &device, Progress &progress);

/// Each node's place in the world, and the tip of each leaf bone. Fails likewise.
Result<> writePositions(const scene::Scene &scene, const scene::Catalog &catalog, const Options &options,
                        QIODevice &device, Progress &progress);

/// A row for each key, with all that its curve needs to be read back exactly. Without `frames` it writes every key,
/// whatever the marks. On a captured channel the keys are the offset.
Result<> writeKeys(const scene::Scene &scene, const scene::Catalog &catalog, const Options &options, QIODevice &device,
                   Progress &progress);

} // namespace marey::io::csv
