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

/// Joins each mass to the one so many columns and rows on, in two rounds within which no links share a mass.
void join(const Weave &weave, int right, int above, std::vector<Link> &links)
{
    for (const int round : {0, 1}) {
        for (int row = 0; row + above < weave.rows; ++row) {
            for (int column = std::max(0, -right); column < weave.columns - std::max(0, right); ++column) {
                if ((above > 0 ? row / above : column / right) % 2 == round)
                    links.push_back({weave.at(column, row), weave.at(column + right, row + above)});
            }
        }
    }
}

} // namespace

Weave::Weave(int columnCount, int rowCount) : columns(columnCount), rows(rowCount)
{
    join(*this, 1, 0, across);
    join(*this, 0, 1, up);
    join(*this, 1, 1, diagonal);
    join(*this, -1, 1, diagonal);
    join(*this, 2, 0, farAcross);
    join(*this, 0, 2, farUp);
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
