#pragma once

#include "particles/springs/SpringNet.h"

namespace marey::particles {

/// Which of a cloth's masses are joined. They are numbered row by row, from the bottom left.
struct Weave {
    /// At least two of each.
    Weave(int columnCount, int rowCount);

    std::uint32_t at(int column, int row) const { return static_cast<std::uint32_t>(row * columns + column); }
    /// From 0 to 1 along X and Y, and 0 along Z.
    Vec3d place(std::uint32_t mass) const;
    /// Bottom left, bottom right, top left, top right.
    std::array<std::uint32_t, 4> corners() const;
    /// The masses that the cloth's own node holds, for a value of its `pin`.
    std::vector<std::uint32_t> held(const QString &pin) const;
    /// The unit normal at a mass, or zero where the cloth has collapsed.
    Vec3d normal(std::span<const PointMass> masses, int column, int row) const;

    int columns;
    int rows;
    /// Its families skip a mass across and up, so that a fold shortens them; then go diagonally, across and up.
    NetLayout layout;
};

/// The values of `pin`.
QStringList pinChoices();

} // namespace marey::particles
