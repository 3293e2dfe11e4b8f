#pragma once

#include "model/base/Result.h"
#include "model/io/Format.h"
#include "model/scene/Property.h"

#include <QHash>

#include <vector>

namespace marey::io::acclaim {

/// A degree of freedom: one column of a bone's rows in an AMC.
struct Dof {
    enum Kind { Translation, Rotation, Length };

    Kind kind = Rotation;
    /// 0 for X.
    int axis = 0;
    /// In the file's units.
    std::optional<Interval> limits;

    /// "tx", "ry" or "l".
    QString name() const { return kind == Length ? QString("l") : QString(kind == Rotation ? 'r' : 't') + "xyz"[axis]; }
};

/// As the file gives it: in its units, and in the world's axes at rest.
struct Bone {
    QString name;
    /// Of its `begin`.
    int line = 0;
    scene::Vec3 direction{};
    double length = 0;
    /// The turns that give its axis frame, one for each letter of `axisOrder`. For the root, its orientation; its
    /// channels turn in the order of `dofs`, as a bone's do.
    scene::Vec3 axis{};
    QString axisOrder = QStringLiteral("xyz");
    std::vector<Dof> dofs;
    /// Indices in Skeleton::bones. No bone is the child of two, and the root of none.
    std::vector<int> children;
};

struct Skeleton {
    /// The file's lengths are inches times this.
    double lengthUnit = 1;
    bool radians = false;
    scene::Vec3 rootPosition{};
    /// The root comes first.
    std::vector<Bone> bones;
    /// That of its file, unless that was Unicode. Its motions spell the bones' names alike.
    QString codePage;
    /// By case-folded name.
    QHash<QString, int> indices;

    /// In any letter case; -1 if there is none.
    int indexOf(const QString &name) const { return indices.value(name.toCaseFolded(), -1); }
};

Result<Skeleton> parseAsf(const Source &source);

} // namespace marey::io::acclaim
