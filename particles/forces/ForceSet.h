#pragma once

#include "particles/forces/Field.h"

#include <vector>

namespace marey::plugin {
class SimulationHost;
}

namespace marey::particles {

/// The scene's force nodes at one time; for a step, take its middle. Once made, any thread may read it.
class ForceSet
{
public:
    ForceSet(plugin::SimulationHost &host, double time);

    std::span<const Field> fields() const { return m_fields; }
    /// Newtons on a particle, which is the acceleration of one that weighs a kilogram.
    Vec3f at(const Vec3f &point) const { return forceAt(fields(), point); }

private:
    std::vector<Field> m_fields;
};

} // namespace marey::particles
