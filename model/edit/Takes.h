#pragma once

#include "model/eval/Figure.h"

/// From the poses that model/motion works on back to a character's samples.
namespace marey::edit {

/// The clip with the take in place of all its frames, at the take's rate. The take's frame 0 stands for the clip's
/// `firstFrame`, and wherever it has left a joint as it was, the samples stay exactly. Other angles run on from the
/// frame before. A channel that was not captured gets samples if the take moves it.
scene::Clip withTake(const scene::Scene &scene, const scene::Catalog &catalog, const eval::Figure &figure,
                     const scene::Clip &clip, const motion::Take &take, int firstFrame = 0);

} // namespace marey::edit
