#pragma once

#include "model/io/Format.h"

namespace marey::io {

/// Finishes the characters of a capture that was just read: names their body parts, and guesses the unit and the up
/// axis where neither `options` nor the file gives them. It moves nothing. It warns of a lone T-pose, and of a file's
/// own unit that had to be corrected.
Result<scene::Scene> setUpCapture(const scene::Scene &scene, const scene::Catalog &catalog, const ReadOptions &options);

/// What was guessed about the scene's characters and still stands, a line each, for a command to print.
QStringList describeGuesses(const scene::Scene &scene, const scene::Catalog &catalog);

} // namespace marey::io
