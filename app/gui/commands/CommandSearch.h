#pragma once

#include "app/gui/commands/Commands.h"

namespace marey::gui {

/// The commands that fit all the words typed, the best first, whatever their case and accents. A word fits if it is
/// part of the name, joins the beginnings of the name's words ("wap"), or shortens one of them ("dplct"); or if it
/// begins a word of the place or of the tip.
Commands matching(const Commands &commands, const QString &typed);

/// For an action whose text goes on to quote another command, as "Undo Add Bone" does: the quotation is searched only
/// once a word fits `ownName`.
void setOwnName(QAction &action, const QString &ownName);

} // namespace marey::gui
