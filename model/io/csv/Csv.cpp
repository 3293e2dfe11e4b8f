#include "model/io/csv/Csv.h"

#include "model/eval/Frame.h"
#include "model/io/CurveTypes.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/csv/Labels.h"
#include "model/scene/Channels.h"

#include <algorithm>
#include <map>

namespace marey::io::csv {

using namespace scene;

namespace {

struct SampledColumns {
    QStringList columns;
    /// Appends a value for each column.
    std::function<void(const eval::Frame &, std::vector<double> &)> fill;
};

Result<FrameRange> framesOf(const Timing &timing, const Options &options)
{
    if (!timing.isValid()) {
        return Diagnostic{
            QString("cannot make %1 rows a second: the rate must be from %2 to %3, and give at most %4 frames")
                .arg(timing.fps)
                .arg(validFps.min)
                .arg(validFps.max)
                .arg(maxFrames)};
    }
    const FrameRange frames = options.frames.value_or(timing.markedFrames());
    if (const Result<> within = timing.require(frames); !within)
        return within.error();
    return frames;
}

Result<> writeTable(const SampledColumns &table, const eval::CompiledScene &compiled, const Options &options,
                    QIODevice &device, Progress &progress)
{
    Timing timing = compiled.scene().timing();
    timing.fps = options.fps.value_or(timing.fps);
    const Result<FrameRange> frames = framesOf(timing, options);
    if (!frames)
        return frames.error();

    QByteArray text = "frame,time";
    for (const QString &column : table.columns)
        text += ',' + headerCell(column);
    text += '\n';
    eval::Frame frame;
    std::vector<double> row;
    for (int number = frames->first; number <= frames->last; ++number) {
        if (!progress.report(static_cast<double>(number - frames->first) / frames->count()))
            return cancelled();
        frame.evaluate(compiled, timing.timeOf(number));
        row = {static_cast<double>(number), frame.time()};
        table.fill(frame, row);
        for (int i = 0; i < std::ssize(row); ++i) {
            if (!std::isfinite(row[i]))
                return Diagnostic{.cause = QString("the value at frame %1 is too large").arg(number),
                                  .place = table.columns[i - 2]};
            appendNumber(text, row[i]);
            text += i + 1 < std::ssize(row) ? ',' : '\n';
        }
        if (Result<> written = flushIfFull(text, device); !written)
            return written;
    }
    return flush(text, device);
}

bool endsInTip(const Scene &scene, int index)
{
    const auto isJoint = [&](int node) { return scene::isJoint(scene.node(node)); };
    return isJoint(index) && scene.node(index).values.contains("tip") &&
           std::ranges::none_of(scene.childrenOf(index), isJoint);
}

} // namespace

Result<> writeCurves(const Scene &scene, const Catalog &catalog, const Options &options, QIODevice &device,
                     Progress &progress)
{
    const std::vector<ChannelRef> channels = options.channels ? *options.channels : animatedChannels(scene, catalog);
    if (Result<> present = requireCurveTypes(scene, catalog, channels); !present)
        return present;

    // By node and slot, which is the order of the columns.
    std::map<std::pair<int, int>, QString> sorted;
    for (const ChannelRef &channel : channels) {
        const ChannelSpec *spec = findChannel(scene, catalog, channel);
        if (!spec)
            return Diagnostic{QString("there is no channel %1.%2").arg(channel.node.text(), channel.channel)};
        sorted[{scene.indexOf(channel.node), spec->slot}] = spec->name;
    }
    const Labels labels(scene);
    SampledColumns table;
    for (const auto &[at, name] : sorted)
        table.columns << labels.of(at.first) + '.' + name;
    table.fill = [&](const eval::Frame &frame, std::vector<double> &row) {
        for (const auto &[at, name] : sorted)
            row.push_back(frame.value(at.first, at.second));
    };
    Result<> written = writeTable(table, eval::CompiledScene(scene, catalog), options, device, progress);
    if (written && channels.empty())
        written.warn({"nothing is animated, so the table has only frames and times"});
    return written;
}

Result<> writePositions(const Scene &scene, const Catalog &catalog, const Options &options, QIODevice &device,
                        Progress &progress)
{
    if (Result<> present = requireMovement(scene, catalog); !present)
        return present;

    struct Point {
        int node = 0;
        /// Unset for the node's origin.
        std::optional<int> tipSlot;
    };
    Labels labels(scene);
    std::vector<Point> points;
    SampledColumns table;
    const auto add = [&](const Point &point, const QString &label) {
        points.push_back(point);
        table.columns << label + ".x" << label + ".y" << label + ".z";
    };
    for (int index = 0; index < scene.nodeCount(); ++index) {
        add({index}, labels.of(index));
        if (endsInTip(scene, index))
            add({index, catalog.kindOf(scene.node(index)).slot("tip")}, labels.claim(labels.of(index) + "_end"));
    }
    table.fill = [&](const eval::Frame &frame, std::vector<double> &row) {
        for (const auto &[node, tipSlot] : points) {
            const kinematics::Transform &world = frame.world(node);
            const kinematics::Vector3 at =
                tipSlot ? world * frame.vector(node, *tipSlot) : kinematics::Vector3(world.translation());
            row.insert(row.end(), at.begin(), at.end());
        }
    };
    return writeTable(table, eval::CompiledScene(scene, catalog), options, device, progress);
}

} // namespace marey::io::csv
