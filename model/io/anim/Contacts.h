#pragma once

#include "model/animation/Contact.h"
#include "model/io/anim/Field.h"

/// A character's `contacts`: {"left": [[from, to], ...], "right": [...]}, in seconds.
namespace marey::io::anim {

/// Throws a Failure on bad input.
scene::Contacts readContacts(const Field &field, Warnings &warnings);
QByteArray contactsText(const std::vector<scene::Contact> &contacts);

} // namespace marey::io::anim
