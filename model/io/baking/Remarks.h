#pragma once

#include "model/io/baking/Bake.h"

namespace marey::io::baking {

/// Adds "cause: a, b and 3 more", unless there are no names.
void warnOf(Warnings &warnings, const QString &cause, const QStringList &names);

/// Names, kind by kind, the nodes that a file of these joints leaves out. `reason` begins each message.
void warnOfOtherNodes(Warnings &warnings, const scene::Scene &scene, const scene::Catalog &catalog,
                      const std::vector<int> &joints, const QString &reason);

/// Gives the bones these names, and says which have changed.
void rename(std::vector<Bone> &bones, const QStringList &names, const QString &format, Warnings &warnings);

/// Whether the joint has limits that are in force, other than those whose keys start with `except`.
bool hasLimits(const Bone &bone, const scene::Catalog &catalog, const QString &except = {});

} // namespace marey::io::baking
