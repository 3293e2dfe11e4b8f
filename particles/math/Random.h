#pragma once

#include <cstdint>

namespace marey::particles {

/// Random numbers that depend on a seed and a counter alone, so on no order of evaluation. This is SplitMix64.
class Random
{
public:
    Random(std::int64_t seed, std::uint64_t counter)
        : m_state(mix(mix(static_cast<std::uint64_t>(seed)) + counter * stride))
    {}

    /// From 0 up to 1.
    float next()
    {
        m_state += stride;
        return static_cast<float>(static_cast<std::int32_t>(mix(m_state) >> 40)) * 0x1p-24F;
    }

private:
    static constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;

    static std::uint64_t mix(std::uint64_t bits)
    {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t m_state;
};

} // namespace marey::particles
