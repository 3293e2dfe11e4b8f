#pragma once

#include "model/eval/characters/Check.h"

#include <QColor>

/// How every view shows what is wrong with a motion.
namespace marey::common {

/// Red for what anyone would see, amber for what shows close up, and grey for the rest.
QColor severityColor(const eval::Finding &finding);
/// "Slide".
QString kindTitle(eval::FaultKind kind);
/// "12" or "12–40".
QString framesText(FrameRange frames);
/// A tool tip: "lfoot slides 41 mm, in frames 12–40".
QString findingTip(const eval::Finding &finding);

} // namespace marey::common
