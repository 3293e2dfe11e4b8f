#pragma once

#include "model/animation/Contact.h"

namespace marey::animation {

/// Each from its earlier time to its later, in rising start, with those of one foot that meet joined.
Contacts tidied(std::vector<Contact> contacts);
/// With each time multiplied by `factor`, which is above zero, and then `shift` added. None stay none.
Contacts retimed(const Contacts &contacts, double shift, double factor = 1);
/// With left and right swapped.
Contacts mirrored(const Contacts &contacts);

} // namespace marey::animation
