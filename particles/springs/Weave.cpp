#include "particles/springs/Weave.h"

#include <algorithm>

namespace marey::particles {

namespace {

struct Hold {
    const char *name;
    bool (*holds)(const Vec3d &place);
};

constexpr std::array<Hold, 6> holds{{
    {"top-corners", [](const Vec3d &place) { return place.y == 1 && (place.x == 0 || place.x == 1); }},
    {"top-edge", [](const Vec3d &place) { return place.y == 1; }},
    {"left-corners", [](const Vec3d &place) { return place.x == 0 && (place.y == 0 || place.y == 1); }},
    {"left-edge", [](const Vec3d &place) { return place.x == 0; }},
    {"all-corners",
     [](const Vec3d &place) { return (place.x == 0 || place.x == 1) && (place.y == 0 || place.y == 1); }},
    {"none", [](const Vec3d &) { return false; }},
}};

/// A row's columns lie in this many groups, by their remainders. Springs between two groups then share no mass.
constexpr int groups = 4;
/// More than twice as many as a seam reaches into a band, which is the sum of the rows that its springs span.
constexpr int bandRows = 32;

class Loom
{
public:
    Loom(int columns, int rows, NetLayout &layout) : m_columns(columns), m_rows(rows), m_layout(layout), m_waits(rows)
    {
        layout.slotOf.reserve(static_cast<std::size_t>(columns) * rows);
        for (int mass = 0; mass < columns * rows; ++mass)
            layout.slotOf.push_back(slotAt(mass % columns, mass / columns));
        layout.bands.resize(std::max(1, rows / bandRows));
        layout.seams.resize(layout.bands.size() - 1);
        for (int band = 0; band < std::ssize(layout.bands); ++band) {
            layout.bands[band].first = slotAt(0, band * bandRows);
            layout.bands[band].end = slotAt(0, band + 1 == std::ssize(layout.bands) ? rows : (band + 1) * bandRows);
        }
    }

    void startFamily()
    {
        for (std::vector<NetLayout::Tile> *tiles : {&m_layout.bands, &m_layout.seams}) {
            for (NetLayout::Tile &tile : *tiles)
                tile.runs.emplace_back();
        }
    }

    /// Joins each mass to the one so many columns and rows on, in two rounds within which no springs share a mass.
    void join(int right, int above)
    {
        for (const int round : {0, 1}) {
            for (int row = 0; row + above < m_rows; ++row) {
                const int first = std::max(0, -right);
                const int end = m_columns - std::max(0, right);
                for (int column = first; column < std::min(first + groups, end); ++column) {
                    if ((above > 0 ? row / above : column / right) % 2 == round)
                        tileFor(row, row + above)
                            .runs.back()
                            .push_back({slotAt(column, row), slotAt(column + right, row + above),
                                        static_cast<std::uint32_t>((end - column + groups - 1) / groups)});
                }
            }
        }
    }

private:
    std::uint32_t slotAt(int column, int row) const
    {
        const int group = column % groups;
        return row * m_columns + group * (m_columns / groups) + std::min(group, m_columns % groups) + column / groups;
    }

    /// Whatever follows a seam's spring on one of its rows must wait too. The result is then that of solving them all
    /// in order.
    NetLayout::Tile &tileFor(int low, int high)
    {
        const auto bandOf = [&](int row) { return std::min<std::size_t>(row / bandRows, m_layout.bands.size() - 1); };
        if (bandOf(low) == bandOf(high) && !m_waits[low] && !m_waits[high])
            return m_layout.bands[bandOf(low)];
        m_waits[low] = m_waits[high] = true;
        return m_layout.seams[(low + bandRows / 2) / bandRows - 1];
    }

    int m_columns;
    int m_rows;
    NetLayout &m_layout;
    std::vector<bool> m_waits;
};

} // namespace

Weave::Weave(int columnCount, int rowCount) : columns(columnCount), rows(rowCount)
{
    Loom loom(columns, rows, layout);
    for (const auto &[right, above] : {std::pair(2, 0), {0, 2}, {1, 1}, {-1, 1}, {1, 0}, {0, 1}}) {
        if (right >= 0)
            loom.startFamily();
        loom.join(right, above);
    }
}

Vec3d Weave::place(std::uint32_t mass) const
{
    const auto [row, column] = std::div(static_cast<int>(mass), columns);
    return {column / (columns - 1.0), row / (rows - 1.0), 0};
}

std::array<std::uint32_t, 4> Weave::corners() const
{
    return {at(0, 0), at(columns - 1, 0), at(0, rows - 1), at(columns - 1, rows - 1)};
}

std::vector<std::uint32_t> Weave::held(const QString &pin) const
{
    std::vector<std::uint32_t> masses;
    const auto hold = std::ranges::find_if(holds, [&](const Hold &each) { return pin == QLatin1String(each.name); });
    for (std::uint32_t mass = 0; hold != holds.end() && mass < at(0, rows); ++mass) {
        if (hold->holds(place(mass)))
            masses.push_back(mass);
    }
    return masses;
}

Vec3d Weave::normal(std::span<const PointMass> masses, int column, int row) const
{
    const auto position = [&](int x, int y) {
        return masses[at(std::clamp(x, 0, columns - 1), std::clamp(y, 0, rows - 1))].position;
    };
    return normalized(cross(position(column + 1, row) - position(column - 1, row),
                            position(column, row + 1) - position(column, row - 1)),
                      {});
}

QStringList pinChoices()
{
    QStringList names;
    for (const Hold &hold : holds)
        names << hold.name;
    return names;
}

} // namespace marey::particles
