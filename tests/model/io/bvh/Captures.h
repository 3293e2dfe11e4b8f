#pragma once

#include "model/io/Files.h"
#include "model/kinematics/Math.h"

#include <QMap>

/// What the tests of capture formats share.
namespace marey::test {

/// World positions by joint name. A leaf's tip is "NAME_end".
using Pose = QMap<QString, kinematics::Vector3>;
/// By frame.
using Poses = QMap<int, Pose>;

Result<scene::Scene> readCapture(const QString &path, const io::ReadOptions &options = {});
Result<> writeCapture(const scene::Scene &scene, const QString &path);

Poses posesOf(const scene::Scene &scene);
/// From a table with the columns "frame", "NAME.x", "NAME.y", "NAME.z" and so on.
Poses posesIn(const QByteArray &csv);

/// The greatest distance of a point of `expected` from its place in `actual`. Infinite if one is missing, or if
/// nothing is expected.
double furthest(const Poses &expected, const Poses &actual);

/// The greatest change from one sample to the next in any of the scene's captured angles.
double largestAngleStep(const scene::Scene &scene);

/// One a line.
QString warningsIn(const Warnings &warnings);

} // namespace marey::test
