#pragma once

#include "model/io/Field.h"
#include "model/scene/Scene.h"

/// Foot contacts and cycles. The readers throw a Failure on bad input.
namespace marey::io::anim {

/// {"left": [[from, to], ...], "right": [...]}, in seconds.
scene::Contacts readContacts(const Field &field, Warnings &warnings);
QByteArray contactsText(const std::vector<scene::Contact> &contacts);

/// How a `cycle` is read and written.
const scene::PropertySpec &cycleSpec();
Interval readCycle(const Field &field);

/// A character may state the contacts of all its strips, and the cycle of its first. This moves them into the clips, of
/// which it makes copies where strips disagree. `cycles` are by character.
scene::Scene movedIntoClips(const scene::Scene &scene, const std::map<NodeId, Interval> &cycles);

} // namespace marey::io::anim
