#pragma once

#include "model/assets/Model.h"
#include "model/base/Progress.h"
#include "model/io/fbx/write/Sheet.h"

namespace marey::io::fbx {

/// What a node of a model has become in the file.
struct WrittenNode {
    Id id = 0;
    /// Its translations are multiplied by the first, and its scales divided by the second.
    double length = 1;
    double evenScale = 1;
    /// At rest, as it is written. The rotation is its PreRotation, so that its angles start from zero.
    kinematics::Vector3 translation;
    kinematics::Quaternion rotation;
    kinematics::Vector3 scale;
    /// By its mesh's morph.
    std::vector<Id> channels;
    std::vector<double> weights;
};

/// Writes each of the model's clips as a take, with a key on every frame. What any of them moves, all of them key.
/// Throws a Failure if it is cancelled.
void addStacks(Sheet &sheet, const assets::Model &model, std::span<const WrittenNode> nodes, Progress &progress);

} // namespace marey::io::fbx
