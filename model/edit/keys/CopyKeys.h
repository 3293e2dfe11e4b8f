#pragma once

#include "model/edit/keys/Keys.h"
#include "model/eval/Context.h"

namespace marey::edit {

/// Keys taken from one channel.
struct CopiedCurve {
    ChannelRef source;
    /// The type, its parameters and the extension that a channel with no keys yet gets.
    QString type;
    QJsonObject parameters;
    scene::Extension extension = scene::Extension::Hold;
    /// Times count from the earliest key of all that were copied. Values are the resulting ones.
    std::vector<scene::Key> keys;
    /// From a captured channel, each key's offset; otherwise empty.
    std::vector<double> offsets;
};

/// In tree order.
std::vector<CopiedCurve> copyKeys(const scene::Scene &scene, const eval::Context &context, const KeySet &keys);

enum class Paste {
    Absolute,
    Relative, ///< Each curve is raised or lowered to start from the value that its target has there
};

/// Adds the keys from `time` on, in place of any at the same times. Each target takes the curve that came from it, or
/// else the one from a channel of its name. If none finds one so, a single curve goes to every target, and as many
/// curves as targets pair off in order. With no targets, the curves go back where they came from.
///
/// Between captured channels the offsets carry over; otherwise the resulting values do.
KeyEdit pasteKeys(const scene::Scene &scene, const eval::Context &context, const std::vector<CopiedCurve> &copied,
                  const std::vector<ChannelRef> &targets, double time, Paste mode = Paste::Absolute,
                  KeyStyle style = {});

} // namespace marey::edit
