#pragma once

#include <QString>

namespace marey::bench {

/// A path in a folder that lasts as long as this process.
QString scratch(const QString &name);
/// Writes a BVH of 31 joints, in five chains from the root, and returns its path.
QString writeTake(int frames);
/// The real 08_01.amc, or without the real captures a made take as long.
QString walkPath();
/// The real mixamo_xbot.glb, or without it a walking mannequin.
QString modelPath();

} // namespace marey::bench
