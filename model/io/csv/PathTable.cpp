#include "model/io/csv/PathTable.h"

#include "model/base/Timing.h"
#include "model/io/Failure.h"
#include "model/io/csv/Table.h"
#include "model/paths/Path.h"

#include <algorithm>

namespace marey::io::csv {

using namespace scene;

namespace {

using Cells = std::vector<std::optional<double>>;

struct Entry {
    PathPoint point;
    std::array<std::optional<double>, 3> velocity;
    int line = 0;
};

enum class Need { Optional, Required };

Cells pathColumn(const Table &table, const QString &name, const QString &unit, Need need)
{
    const std::optional<int> column = table.find(name);
    if (!column && need == Need::Required)
        failAt(table.headerLine(),
               QString("there is no column \"%1\"; a path needs time, x and z (y is up)").arg(name));
    Cells cells = column ? table.numbers(*column, unit) : Cells(table.rowCount());
    for (int row = 0; row < table.rowCount(); ++row) {
        const std::optional<double> &cell = cells[row];
        if (!cell && need == Need::Required)
            failAt(table.lineOf(row), "this row has no " + name);
        if (cell && !animation::validOnPath.contains(*cell)) {
            failAt(table.lineOf(row), QString("the %1 of %2 %3 is too large: a path must stay within %4 %3 of zero")
                                          .arg(name, QString::number(*cell), unit)
                                          .arg(animation::validOnPath.max, 0, 'f', 0));
        }
    }
    return cells;
}

/// In rising time.
std::vector<Entry> entriesOf(const Table &table)
{
    const Cells times = pathColumn(table, "time", "s", Need::Required);
    std::vector<Entry> entries(times.size());
    for (int axis = 0; axis < 3; ++axis) {
        const QString name = QChar("xyz"[axis]);
        const Cells places = pathColumn(table, name, "m", axis == 1 ? Need::Optional : Need::Required);
        const Cells speeds = pathColumn(table, 'd' + name, "m/s", Need::Optional);
        for (int row = 0; row < table.rowCount(); ++row) {
            entries[row].line = table.lineOf(row);
            entries[row].point.time = times[row].value_or(0);
            entries[row].point.position[axis] = places[row].value_or(0);
            entries[row].velocity[axis] = speeds[row];
        }
    }
    if (entries.size() < 2)
        failAt(table.lineOf(0), "a path needs at least two points, and this is its only one");
    std::ranges::stable_sort(entries, {}, [](const Entry &entry) { return entry.point.time; });
    for (std::size_t at = 1; at < entries.size(); ++at) {
        if (entries[at].point.time - entries[at - 1].point.time <= sameTime) {
            failAt(entries[at].line, QString("the time %1 is on line %2 as well; each point needs a time of its own")
                                         .arg(entries[at].point.time)
                                         .arg(entries[at - 1].line));
        }
    }
    return entries;
}

std::vector<PathPoint> pointsOf(const std::vector<Entry> &entries)
{
    std::vector<PathPoint> points(entries.size());
    std::ranges::transform(entries, points.begin(), &Entry::point);
    const animation::Path automatic(points, false);
    for (std::size_t at = 0; at < entries.size(); ++at) {
        const auto &[x, y, z] = entries[at].velocity;
        const animation::Vector3 &slope = automatic.knots()[at].velocity;
        if (x || y || z)
            points[at].velocity = Vec3{x.value_or(slope.x()), y.value_or(slope.y()), z.value_or(slope.z())};
    }
    return points;
}

/// Two rows at one place look like a pause, but automatic velocities carry the spline past it and back.
void warnOfOvershoot(const std::vector<Entry> &entries, const std::vector<PathPoint> &points, Warnings &warnings)
{
    constexpr double noticeable = 1e-3;
    // How far a cubic strays for each metre that its end's velocity would cover in the gap.
    constexpr double straying = 4.0 / 27;
    const animation::Path path(points, false);
    for (std::size_t at = 1; at < points.size(); ++at) {
        const auto strays = [&](std::size_t end) {
            const double reach = path.knots()[end].velocity.norm() * (points[at].time - points[at - 1].time);
            return !points[end].velocity && straying * reach > noticeable;
        };
        if (points[at].position == points[at - 1].position && (strays(at - 1) || strays(at))) {
            warnings.push_back({.cause = QString("this point is at the same place as that on line %1, and the path "
                                                 "overshoots between them; to stop there, give both a dx and dz of 0")
                                             .arg(entries[at - 1].line),
                                .line = entries[at].line});
        }
    }
}

} // namespace

Result<std::vector<PathPoint>> readPath(const Source &source)
{
    const auto work = [&](Warnings &warnings) {
        const Table table(source, {"time", "x"}, warnings);
        const std::vector<Entry> entries = entriesOf(table);
        if (table.find("vx") || table.find("vz"))
            warnings.push_back({.cause = "the columns vx and vz are not used; velocities are called dx, dy and dz",
                                .line = table.headerLine()});
        std::vector<PathPoint> points = pointsOf(entries);
        warnOfOvershoot(entries, points, warnings);
        return points;
    };
    return inFile(catching<std::vector<PathPoint>>(work), source.path);
}

Result<std::vector<PathPoint>> readPath(const QString &file, const QString &encoding)
{
    const Result<Source> source = loadSource(file, encoding);
    return source ? readPath(*source) : source.error();
}

} // namespace marey::io::csv
