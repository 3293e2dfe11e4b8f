#pragma once

#include "model/animation/Clip.h"

class QWidget;

namespace marey::clips {

/// Asks which of the clip's frames to keep. Unset if it is cancelled.
std::optional<FrameRange> askForFrames(QWidget &parent, const animation::Clip &clip);

} // namespace marey::clips
