#pragma once

#include "model/scene/Catalog.h"

namespace marey::inspector {

/// A property's label, and the tag of each of its numbers.
struct PartNames {
    QString label;
    QStringList tags;
};

/// A label such as "Size (X, Z)" names the parts itself.
inline PartNames partNames(const scene::PropertySpec &spec)
{
    const int count = scene::componentCount(spec.type);
    const QStringList own = spec.label.section(" (", 1).section(')', 0, 0).split(", ");
    if (count > 1 && own.size() == count)
        return {spec.label.section(" (", 0, 0), own};
    PartNames names{spec.label, {}};
    for (int part = 0; part < count; ++part)
        names.tags << scene::componentName(spec.type, part).toUpper();
    return names;
}

} // namespace marey::inspector
