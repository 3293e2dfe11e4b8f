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

/// Keys an animatable channel so that its resulting value at `time` is `value`; by default, what it is already.
/// A key that is there keeps its handles, and a muted curve is unmuted. An expression takes no keys.
///
/// On a captured channel the key holds the difference from the samples, and brings zero keys: see keepOffsetLocal.
scene::Scene setKey(const scene::Scene &scene, const eval::Context &context, const ChannelRef &channel, double time,
                    std::optional<double> value = {});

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
