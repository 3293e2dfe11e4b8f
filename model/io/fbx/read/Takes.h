#pragma once

#include "model/base/Progress.h"
#include "model/base/WorkerPool.h"
#include "model/io/fbx/read/Models.h"

namespace marey::io::fbx {

/// An animation stack with its layers combined, at each frame of its own span.
struct Take {
    QString name;
    double fps = 30;
    /// By frame.
    std::vector<Placements> poses;
    /// By model: all its keys are constant ones.
    std::vector<bool> steps;
    /// By the blend shape channels that it animates, and by frame.
    std::unordered_map<const Object *, std::vector<double>> percents;
};

/// Those that have keys. Throws a Failure on bad input.
std::vector<Take> readTakes(const Objects &objects, const Models &models, WorkerPool &pool, Progress &progress,
                            Warnings &warnings);

} // namespace marey::io::fbx
