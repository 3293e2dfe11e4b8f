#pragma once

#include "model/animation/Skeleton.h"
#include "model/base/UpAxis.h"

/// What a capture's file does not say, worked out from a few poses spread over the take.
namespace marey::animation {

/// Metres per unit for a human of this stature in units: a named unit that gives 1.3 to 2.1 m, or else a metric unit
/// that gives a child's 0.9 m or more, or else the scale that gives about 1.75 m.
double guessUnit(const Skeleton &skeleton, double statureInUnits);

/// Metres per unit for a thing that is no human: centimetres, unless it would then be minute or vast. The poses are
/// the file's numbers times `scale`.
double defaultUnit(PositionFrames poses, double scale);

/// The up axis of a body that has legs: that along which it stands, or across which it rests on the floor. It is
/// negative only for one that stands that way and rests on no other floor. `rest` only tips the balance, since rigs
/// rest along any axis.
UpAxis guessUpAxis(const HumanoidMap &body, PositionFrames poses, const Positions &rest);

/// Whether the limbs are straight and the arms out, as in a T-pose or an A-pose.
bool isTPose(const HumanoidMap &body, const Positions &pose);

/// Whether the first of these successive frames is a T-pose or an A-pose from which the next one jumps away. It takes
/// three frames to tell, and more are better.
bool startsWithLoneTPose(const HumanoidMap &body, PositionFrames firstFrames);

/// The height of the floor under a take, in poses with Y up. The feet decide if there are any; jumps, steps up and a
/// few bad frames do not count. There must be a pose and a bone.
double floorHeight(const Skeleton &skeleton, const HumanoidMap &body, PositionFrames poses);

} // namespace marey::animation
