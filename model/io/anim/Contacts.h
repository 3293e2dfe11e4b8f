#pragma once

#include "model/io/anim/Field.h"
#include "model/scene/Contact.h"

/// A character's `contacts`: {"left": [[from, to], ...], "right": [...]}, in seconds.
namespace marey::io::anim {

/// Throws a Failure on bad input.
scene::Contacts readContacts(const Field &field, scene::Warnings &warnings);
QByteArray contactsText(const std::vector<scene::Contact> &contacts);

} // namespace marey::io::anim
