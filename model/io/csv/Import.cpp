#include "model/io/csv/Import.h"

#include "model/io/Failure.h"
#include "model/io/csv/KeyTable.h"

#include <algorithm>

namespace marey::io::csv {

using namespace scene;

namespace {

/// By row.
std::vector<double> required(const Table &table, int column, const QString &unit)
{
    std::vector<double> values;
    for (const std::optional<double> &value : table.numbers(column, unit)) {
        if (!value)
            failAt(table.lineOf(static_cast<int>(values.size())), "this row has no " + table.columns()[column].name);
        values.push_back(*value);
    }
    return values;
}

std::vector<double> timesOf(const Table &table, double fps)
{
    if (const std::optional<int> time = table.find("time"))
        return required(table, *time, "s");
    std::vector<double> times = required(table, table.find("frame").value_or(0), {});
    for (double &time : times)
        time /= fps;
    return times;
}

/// The rate at which the frame numbers fall on their times or, without those, at which closely spaced rows follow each
/// other. Unset if there is none.
std::optional<double> rateOf(const Table &table, const std::vector<double> &times)
{
    constexpr double slowestRows = 10;
    constexpr double rounding = 1e-3;
    const std::optional<int> frame = table.find("frame");
    std::vector<std::pair<double, double>> rows;
    rows.reserve(times.size());
    for (int row = 0; row < table.rowCount(); ++row)
        rows.emplace_back(times[row], frame ? table.text(row, *frame).toDouble() : row);
    const auto [first, last] = std::ranges::minmax(rows);
    const double rate = std::abs((last.second - first.second) / (last.first - first.first));
    const auto fits = [&, first = first](double fps, double tolerance) {
        return validFps.contains(fps) && std::ranges::all_of(rows, [&](const auto &row) {
                   return std::abs(row.first - first.first - std::abs(row.second - first.second) / fps) <= tolerance;
               });
    };
    if (!frame && rate < slowestRows - rounding)
        return std::nullopt;
    for (const double tolerance : {sameTime, rounding}) {
        for (const double fps : {std::round(rate), rate}) {
            if (fits(fps, tolerance))
                return fps;
        }
    }
    return std::nullopt;
}

CurveSet readSamples(const Table &table, const std::vector<double> &times, Binder &binder, Progress &progress,
                     Warnings &warnings)
{
    const std::array clocks{table.find("time"), table.find("frame")};
    const int count = static_cast<int>(table.columns().size());
    for (int column = 0; column < count; ++column) {
        if (!progress.report(static_cast<double>(column) / count))
            throw Failure(cancelled());
        if (column == clocks[0] || column == clocks[1])
            continue;
        const QString &name = table.columns()[column].name;
        if (name.isEmpty() && table.isEmpty(column))
            continue;
        const std::optional<Binder::Target> target =
            binder.bind(name.isEmpty() ? QString("column %1").arg(column + 1) : name, table.headerLine());
        if (!target)
            continue;
        const std::vector<std::optional<double>> values = table.numbers(column, target->unit);
        std::vector<std::pair<Key, int>> keys;
        for (int row = 0; row < table.rowCount(); ++row) {
            if (const std::optional<double> &value = values[row])
                keys.emplace_back(Key{times[row], *value}, table.lineOf(row));
        }
        binder.add(*target, {.type = "linear"}, std::move(keys), table.headerLine());
    }
    return binder.finish(true, warnings);
}

CurveSet readTable(const Table &table, const Scene &scene, const Catalog &catalog, Progress &progress,
                   Warnings &warnings)
{
    const double fps = scene.timing().fps;
    const std::vector<double> times = timesOf(table, fps);
    if (!table.find("time"))
        warnings.push_back({QString("there is no \"time\" column, so frames count at %1 a second").arg(fps)});
    Binder binder(scene, catalog);
    if (holdsKeys(table))
        return readKeys(table, times, binder, scene, catalog, warnings);
    CurveSet set = readSamples(table, times, binder, progress, warnings);
    set.timing.fps = table.find("time") ? rateOf(table, times).value_or(fps) : fps;
    return set;
}

} // namespace

Result<CurveSet> readCurves(const Source &source, const Scene &scene, const Catalog &catalog, Progress &progress)
{
    const auto work = [&](Warnings &warnings) {
        return readTable(Table(source, {"time", "frame"}, warnings), scene, catalog, progress, warnings);
    };
    return inFile(catching<CurveSet>(work), source.path);
}

Result<Scene> read(const Source &source, const Catalog &catalog, const ReadOptions &options, Progress &progress)
{
    const Scene empty = Scene().withTiming({.fps = options.sourceFps.value_or(Timing().fps)});
    const Result<CurveSet> set = readCurves(source, empty, catalog, progress);
    if (!set)
        return set.error();
    const Timing timing{options.sourceFps.value_or(set->timing.fps), set->timing.length};
    if (!timing.isValid()) {
        return Diagnostic{QString("it lasts %1 s, which is more than the limit of %2 frames; are its times in seconds?")
                              .arg(timing.length)
                              .arg(maxFrames)};
    }
    Result<Scene> scene = empty.withTiming(timing).withNodes(set->newNodes);
    scene.warn(set.warnings());
    return scene;
}

} // namespace marey::io::csv
