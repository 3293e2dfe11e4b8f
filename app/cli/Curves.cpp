#include "app/cli/Table.h"
#include "model/io/csv/Labels.h"
#include "model/scene/Channels.h"

#include <QRegularExpression>

namespace marey::cli {

using namespace scene;

namespace {

/// Qt's wildcards stop at slashes, as in files' paths. In a node's path they should not.
QString withoutSlashes(QString text)
{
    return text.replace('/', QChar(0x2215));
}

/// The animated channels whose column or node matches any of the globs. Fails on a glob that matches none.
Result<std::vector<ChannelRef>> matching(const Scene &scene, const Catalog &catalog, const QStringList &globs)
{
    const io::csv::Labels labels(scene);
    const std::vector<ChannelRef> animated = animatedChannels(scene, catalog);
    std::vector<ChannelRef> found;
    for (const QString &glob : globs) {
        const auto pattern = QRegularExpression::fromWildcard(withoutSlashes(glob), Qt::CaseSensitive);
        const auto matches = [&](const QString &text) {
            return text == glob || (pattern.isValid() && pattern.match(withoutSlashes(text)).hasMatch());
        };
        const std::size_t before = found.size();
        for (const ChannelRef &channel : animated) {
            const QString &label = labels.of(scene.indexOf(channel.node));
            const QString &name = scene.find(channel.node)->name;
            if (matches(label + '.' + channel.channel) || matches(name + '.' + channel.channel) || glob == label ||
                glob == name)
                found.push_back(channel);
        }
        if (found.size() == before)
            return Diagnostic{
                QString("no animated channel matches \"%1\"; columns are named like ball.translation.y").arg(glob)};
    }
    return found;
}

Status curves(const Invocation &call)
{
    return exportTable(call, [&](const Scene &scene, io::csv::Options options, QIODevice &device, Progress &progress) {
        if (call.parser.isSet("only")) {
            const Result<std::vector<ChannelRef>> chosen = matching(scene, call.catalog, call.parser.values("only"));
            if (!chosen)
                return Result<>(chosen.error());
            options.channels = *chosen;
        }
        if (!call.parser.isSet("keys"))
            return io::csv::writeCurves(scene, call.catalog, options, device, progress);
        const Timing timing{options.fps.value_or(scene.timing().fps), scene.timing().length};
        const Result<> within = options.frames && timing.isValid() ? timing.require(*options.frames) : Result<>();
        return within ? io::csv::writeKeys(scene, call.catalog, options, device, progress) : within;
    });
}

} // namespace

Command curvesCommand()
{
    const QList<QCommandLineOption> own{
        {"only", "Keeps the columns that match, such as 'lfemur.*' or '*.rotation.x'. May be repeated.", "GLOB"},
        {"keys", "Writes the keys themselves, a row each, with their handles and their curves' types."},
        forceOption()};
    return {"curves",
            "Writes every animated channel's value, a row a frame",
            {inputOperand(), tableOperand()},
            own + samplingOptions() + inputOptions(),
            curves};
}

} // namespace marey::cli
