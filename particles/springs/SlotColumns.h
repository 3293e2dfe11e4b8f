#pragma once

#include "particles/math/Vec.h"

#include <vector>

namespace marey::particles {

/// A number for each slot. D is a double, or a vector of those of neighbouring slots.
class Column
{
public:
    explicit Column(double *numbers) : m_numbers(numbers) {}

    template <typename D = double>
    MAREY_INLINE D at(std::size_t slot) const
    {
        return *reinterpret_cast<const typename Unaligned<D>::Type *>(m_numbers + slot);
    }

    template <typename D>
    MAREY_INLINE void set(std::size_t slot, D value)
    {
        *reinterpret_cast<typename Unaligned<D>::Type *>(m_numbers + slot) = value;
    }

private:
    /// Unlike memcpy, a store of one cannot overwrite a pointer, so the compiler keeps those in registers.
    template <typename D>
    struct Unaligned {
        using Type [[gnu::aligned(8)]] = D;
    };

    double *m_numbers;
};

struct VectorColumn {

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

/// The memory of some columns. They lie at odd distances, or a slot's numbers would all want one set of the cache.
class ColumnStore
{
public:
    ColumnStore(std::size_t columns, std::size_t count)
        : m_stride((count + 511) / 512 * 512 + 72), m_numbers(columns * m_stride)
    {}

    Column take() { return Column(&m_numbers.at(m_stride * m_taken++)); }
    VectorColumn takeVector() { return {take(), take(), take()}; }

private:
    std::size_t m_stride;
    std::size_t m_taken = 0;
    std::vector<double> m_numbers;
};

/// Calls `work(D(), offset)` for `count` slots, with each D in turn for as long as it fits. The last is double.
template <typename D, typename... Narrower>
MAREY_INLINE void sideBySide(std::size_t count, const auto &work, std::size_t at = 0)
{
    constexpr std::size_t lanes = sizeof(D) / sizeof(double); // NOLINT(bugprone-sizeof-expression): D may be a double.
    for (; at + lanes <= count; at += lanes)
        work(D(), at);
    if constexpr (sizeof...(Narrower) > 0)
        sideBySide<Narrower...>(count, work, at);
}

} // namespace marey::particles
