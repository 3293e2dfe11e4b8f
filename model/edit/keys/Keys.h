#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <functional>
#include <map>
#include <set>

namespace marey::edit {

/// Some keys, by their times. Times at which a channel has no key are passed over.
using KeySet = std::map<ChannelRef, std::set<double>>;

/// Resulting values, by channel.
using ChannelValues = std::map<ChannelRef, double>;

/// What new keys are like.
struct KeyStyle {
    /// Otherwise each leaves as the key before it does.
    bool isStepped = false;
    /// A key on a capture brings no zero keys, so its correction holds until the next.
    bool holdsCorrections = false;

    bool operator==(const KeyStyle &) const = default;
};

/// Keys animatable channels so that their resulting values at `time` are these. A key that is there keeps its handles,
/// and a muted curve is unmuted. An expression takes no keys.
///
/// On a captured channel the key holds the difference from the samples, and brings zero keys: see correctedTimes. A
/// node that takes the shortest turn has its three angles keyed together.
scene::Scene setKeys(const scene::Scene &scene, const eval::Context &context, const ChannelValues &values, double time,
                     KeyStyle style = {});

/// The same for one channel; by default, with the value that it has already.
scene::Scene setKey(const scene::Scene &scene, const eval::Context &context, const ChannelRef &channel, double time,
                    std::optional<double> value = {}, KeyStyle style = {});

/// What those of these channels that take curves have at this time.
ChannelValues valuesAt(const scene::Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels,
                       double time);

/// A channel that is not captured and loses all its keys keeps the first one's value.
scene::Scene removeKeys(const scene::Scene &scene, const eval::Context &context, const KeySet &keys);

/// A scene after an edit to some keys, and where those keys are now.
struct KeyEdit {
    scene::Scene scene;
    KeySet keys;
};

/// Calls `change` on each key. One that lands past another is reordered, and one that lands on another replaces it.
/// A key that would not be finite stays as it was.
KeyEdit changeKeys(const scene::Scene &scene, const KeySet &keys,
                   const std::function<void(const ChannelRef &, scene::Key &)> &change);

/// Every key of these channels.
KeySet allKeys(const scene::Scene &scene, const std::vector<ChannelRef> &channels);

} // namespace marey::edit
