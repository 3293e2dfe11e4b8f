#pragma once

#include "particles/math/Vec.h"

#include <type_traits>
#include <vector>

namespace marey::particles {

/// A number for each slot. D is a double, or a vector of those of neighbouring slots.
class Column
{
public:
    explicit Column(std::size_t count) : m_numbers(count) {}

    template <typename D = double>
    MAREY_INLINE D at(std::size_t slot) const
    {
        if constexpr (std::is_same_v<D, double>)
            return m_numbers[slot];
        else
            return *reinterpret_cast<const Unaligned *>(m_numbers.data() + slot);
    }

    template <typename D>
    MAREY_INLINE void set(std::size_t slot, D value)
    {
        if constexpr (std::is_same_v<D, double>)
            m_numbers[slot] = value;
        else
            *reinterpret_cast<Unaligned *>(m_numbers.data() + slot) = value;
    }

private:
    /// Unlike memcpy, it cannot overwrite a pointer, so the compiler keeps those in registers.
    using Unaligned = double __attribute__((vector_size(16), aligned(8)));

    std::vector<double> m_numbers;
};

struct VectorColumn {
    explicit VectorColumn(std::size_t count) : x(count), y(count), z(count) {}

    template <typename D = double>
    MAREY_INLINE Vec<D> at(std::size_t slot) const
    {
        return {x.at<D>(slot), y.at<D>(slot), z.at<D>(slot)};
    }

    template <typename D>
    MAREY_INLINE void set(std::size_t slot, const Vec<D> &value)
    {
        x.set(slot, value.x);
        y.set(slot, value.y);
        z.set(slot, value.z);
    }

    Column x;
    Column y;
    Column z;
};

/// Calls `work(D(), offset)` for `count` slots, as many at a time as it can.
MAREY_INLINE void sideBySide(std::size_t count, const auto &work)
{
    std::size_t at = 0;
    for (; at + 2 <= count; at += 2)
        work(Double2(), at);
    if (at < count)
        work(0.0, at);
}

} // namespace marey::particles
