#include "model/repair/Fault.h"

#include "model/animation/Skeleton.h"

namespace marey::animation::repair {

QString nameOf(Kind kind)
{
    constexpr std::array names{"slide", "penetration", "floating", "spike",  "jitter",
                               "flip",  "limit",       "frozen",   "t-pose", "seam"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<Kind> kindNamed(const QString &name)
{
    for (const Kind kind : allKinds) {
        if (nameOf(kind) == name)
            return kind;
    }
    return std::nullopt;
}

QString nameOf(Unit unit)
{
    return unit == Unit::Millimetres ? "mm" : unit == Unit::Degrees ? "deg" : "frames";
}

double *Options::threshold(Kind kind)
{
    const std::array<double *, allKinds.size()> byKind{&slide,  &penetration, &floating, &spike,  &jitter,
                                                       nullptr, &limit,       nullptr,   nullptr, &seam};
    return byKind.at(static_cast<std::size_t>(kind));
}

} // namespace marey::animation::repair
