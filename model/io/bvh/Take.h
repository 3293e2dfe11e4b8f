#pragma once

#include <marey/plugin/PropertySpec.h>

#include <QString>

#include <optional>
#include <vector>

namespace marey::io::bvh {

/// One column of the motion.
struct Channel {
    enum Kind { Position, Rotation, Scale };

    Kind kind = Rotation;
    /// 0 for X.
    int axis = 0;

    /// As a joint's `channels` property has it: "tx", "ry" or "sz".
    QString name() const { return QString(QChar("trs"[kind])) + "xyz"[axis]; }
    bool operator==(const Channel &) const = default;
};

/// As the file gives it, in its unit and axes.
struct Joint {
    static constexpr int noParent = -1;

    QString name;
    int line = 0;
    int parent = noParent;
    plugin::Vec3 offset{};
    std::optional<plugin::Vec3> endSite;
    /// Unset where the joint has no CHANNELS line.
    std::optional<std::vector<Channel>> channels;
    int firstColumn = 0;
};

struct Motion {
    /// 0 for a skeleton alone.
    int frameCount = 0;
    int columnCount = 0;
    double fps = 30;
    /// Each has a number for each frame.
    std::vector<std::vector<double>> columns;
};

/// All that a BVH holds.
struct Take {
    /// In the file's order, so parents come first.
    std::vector<Joint> joints;
    Motion motion;
};

} // namespace marey::io::bvh
