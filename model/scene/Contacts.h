#pragma once

#include "model/scene/Capture.h"

/// The foot contacts that a user has set, in the scene's seconds. A character that plays strips where it stands has
/// those of its clips, each for as long as its strip counts most. Any other holds its own.
namespace marey::scene {

/// Unset if the user has set none. `detected` stands in for those of a clip that has none.
Contacts contactsOf(const Scene &scene, int character, const Contacts &detected = {});

/// The clip of one of the character's strips, with these contacts wherever that strip shows.
Clip clipWithContacts(const Scene &scene, int character, int strip, const Contacts &contacts);

/// Sets them in the strips that show at any of these times. Unset, they are left to be detected.
Scene withContacts(Scene scene, int character, const Contacts &contacts, Interval times = {});

/// Whether its clips hold its contacts.
bool playsContacts(const Scene &scene, int character);

} // namespace marey::scene
