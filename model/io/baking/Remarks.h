#pragma once

#include "model/io/baking/Bake.h"

namespace marey::io::baking {

/// Adds "cause: a, b and 3 more", unless there are no names.
void warnOf(Warnings &warnings, const QString &cause, const QStringList &names);

/// Names, kind by kind, the nodes that a file of these joints leaves out. `reason` begins each message.
void warnOfOtherNodes(Warnings &warnings, const scene::Scene &scene, const scene::Catalog &catalog,
                      const std::vector<int> &joints, const QString &reason);

/// Gives the joints these names, and says which have changed.
void rename(Baked &baked, const QStringList &names, const QString &format, Warnings &warnings);

/// Whether the joint, which may be null, has limits that are in force, other than those whose keys start with `except`.
bool hasLimits(const scene::Node *joint, const scene::Catalog &catalog, const QString &except = {});

} // namespace marey::io::baking
