#pragma once

#include "particles/forces/Field.h"

namespace marey::particles {

/// All that pushes a system's particles during one step.
struct Forces {
    Vec3f gravity;
    /// Newtons for each metre a second.
    float drag = 0;
    std::span<const Field> fields;
};

/// The forces as one particle feels them: its acceleration is `push(position) - damping * velocity`.
template <typename F>
class FeltForces
{
public:
    /// Explicit methods blow up under drag that would stop a particle in less than a `step`. Such a particle is given
    /// just enough inertia to take a step, which leaves its terminal velocity as it is.
    MAREY_INLINE FeltForces(const Forces &forces, F inverseMass, float step)
        : m_inverseMass(inverseMass), m_gravity(splat<F>(forces.gravity)), m_fields(forces.fields)
    {
        if (const F stiffness = inverseMass * (forces.drag * step); any(stiffness > 1.0F)) [[unlikely]] {
            const F response = 1.0F / atLeast(stiffness, 1);
            m_inverseMass = inverseMass * response;
            m_gravity = m_gravity * response;
        }
        m_damping = m_inverseMass * forces.drag;
    }

    MAREY_INLINE Vec<F> push(const Vec<F> &position) const
    {
        return m_fields.empty() ? m_gravity : m_gravity + forceAt(m_fields, position) * m_inverseMass;
    }

    MAREY_INLINE F damping() const { return m_damping; }

private:
    F m_inverseMass;
    F m_damping;
    Vec<F> m_gravity;
    std::span<const Field> m_fields;
};

} // namespace marey::particles
