#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Edits are functions from Scene to Scene. One that names a node or a channel that does not exist changes nothing.
namespace marey::edit {

/// Sets a property's still value. A value that the property cannot have changes nothing; see scene::whyInvalid.
scene::Scene setValue(const scene::Scene &scene, const eval::Context &context, const NodeId &id, const QString &key,
                      const scene::Value &value);
/// The same for one number.
scene::Scene setStillValue(const scene::Scene &scene, const eval::Context &context, const ChannelRef &channel,
                           double value);
/// Gives a node a name, which must not be blank. Its id stays.
scene::Scene rename(const scene::Scene &scene, const NodeId &id, const QString &name);

} // namespace marey::edit
