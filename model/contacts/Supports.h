#pragma once

#include "model/contacts/BodyTracks.h"

namespace marey::animation {

/// Frames in which a part of the body other than a foot bears on something.
struct Support {
    enum class Part { Knee, Hand, Seat };

    /// "left knee" or "seat".
    QString name() const;

    Part part = Part::Seat;
    /// 0 for the left and 1 for the right.
    int side = 0;
    FrameRange frames;
    /// Metres, of its joint over the floor.
    double height = 0;
};

/// A knee or a hand is down while it is still and level with the feet or the floor. A raised hand holds on if it keeps
/// still while the body moves, and the seat bears while the pelvis rests low and away from the feet.
std::vector<Support> detectSupports(const BodyTracks &tracks);

} // namespace marey::animation
