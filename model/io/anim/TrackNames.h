#pragma once

#include "model/animation/Track.h"

#include <QStringList>

namespace marey::io::anim {

/// By animation::Interpolation.
inline const std::array<QString, 3> interpolationNames{"step", "linear", "cubic"};

/// The members that hold a keyed track's components.
inline QStringList componentNames(animation::Track::Type type)
{
    if (type == animation::Track::Type::Scalar)
        return {"value"};
    return QStringList{"x", "y", "z", "w"}.first(type == animation::Track::Type::Quaternion ? 4 : 3);
}

} // namespace marey::io::anim
