#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace marey::particles {

/// A run of particles, as a structure of arrays. It is the unit of memory and of work.
struct alignas(64) Block {
    /// Whole vectors of any width, but no power of two, which would put all the arrays in the same cache sets.
    static constexpr int capacity = 912;

    template <typename T>
    using Column = std::array<T, capacity>;

    int count = 0;
    /// What a step asks of the last four columns, so that it seldom has to fetch them. Zero if the masses may differ.
    float sharedInverseMass = 0;
    /// No particle was born later.
    double lastBirth = 0;
    double firstDeath = std::numeric_limits<double>::infinity();

    alignas(64) Column<float> x{};
    Column<float> y{};
    Column<float> z{};
    Column<float> vx{};
    Column<float> vy{};
    Column<float> vz{};
    Column<float> inverseMass{};
    Column<std::uint64_t> id{};
    /// Times, not a running age, so that nothing drifts however long the animation is.
    Column<double> birth{};
    Column<double> death{};
};

} // namespace marey::particles
