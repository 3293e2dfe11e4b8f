#pragma once

#include <QStringList>

#include <array>
#include <optional>

namespace marey {

/// The axis that points up in a capture. Marey's own is Y.
enum class UpAxis { Y, Z, NegativeY, NegativeZ };

/// As files and options spell them, in the order of the enumeration.
inline QStringList upAxisNames()
{
    return {"y", "z", "-y", "-z"};
}

inline QString upAxisName(UpAxis up)
{
    return upAxisNames().at(static_cast<int>(up));
}

inline std::optional<UpAxis> upAxisNamed(const QString &name)
{
    const qsizetype index = upAxisNames().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<UpAxis>(index));
}

/// The rotation about X, in degrees, that takes this axis to Y.
constexpr double uprightAngle(UpAxis up)
{
    return std::array{0.0, -90.0, 180.0, 90.0}.at(static_cast<std::size_t>(up));
}

} // namespace marey
