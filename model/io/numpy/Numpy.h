#pragma once

#include "model/io/Format.h"

/// Motions in NumPy's files, as research keeps them. See docs/numpy.md.
namespace marey::io::numpy {

/// An .npy, or an .npz or .smpl archive of them, whatever the file is called: SMPL poses, joint positions, HumanML3D's
/// features, or what `write` gives.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);

/// The evaluated motion of all the scene's joints, as an .npz.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

/// Why a pickle is not read, and the Python that saves it as an .npz.
Diagnostic adviceOnPickle(const QString &path);

} // namespace marey::io::numpy
