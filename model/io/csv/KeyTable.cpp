#include "model/io/csv/KeyTable.h"

#include "model/io/CurveTypes.h"
#include "model/io/Failure.h"
#include "model/io/Field.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/anim/Size.h"
#include "model/io/csv/Csv.h"
#include "model/io/csv/Labels.h"
#include "model/scene/Channels.h"
#include "model/scene/KeyNames.h"

#include <QJsonDocument>

namespace marey::io::csv {

using namespace scene;

namespace {

using Words = std::span<const char *const>;
using Numbers = std::vector<std::optional<double>>;

/// In the order of their enumerations.
constexpr std::array handleWords{"automatic", "flat", "linear", "aligned", "broken"};
constexpr std::array repeatWords{"hold", "wrap", "cycle", "offset"};
constexpr std::array flagWords{"false", "true"};

QByteArray numberCell(double number)
{
    QByteArray text;
    appendNumber(text, number);
    return text;
}

bool hasShapedKeys(const Scene &scene, const ChannelRef &channel)
{
    const CurvePtr curve = scene.find(channel.node)->curve(channel.channel);
    return curve && std::ranges::any_of(
                        curve->keys, [](const Key &key) { return key.leaves != Leaving::Smooth || key.isWeighted(); });
}

QByteArray keyRow(const QByteArray &channel, const Curve &curve, const Key &key, const Timing &timing, bool withShape)
{
    const bool byHand = key.handles == Handles::Aligned || key.handles == Handles::Broken;
    const QByteArray parameters = QJsonDocument(curve.parameters).toJson(QJsonDocument::Compact);
    QByteArrayList cells{channel,
                         numberCell(key.time),
                         numberCell(key.value),
                         handleWords.at(static_cast<int>(key.handles)),
                         byHand ? numberCell(key.slopeIn) : QByteArray(),
                         byHand ? numberCell(key.slopeOut) : QByteArray(),
                         headerCell(curve.type),
                         repeatWords.at(static_cast<int>(curve.extension)),
                         flagWords.at(curve.muted ? 1 : 0),
                         curve.parameters.isEmpty() ? QByteArray() : headerCell(parameters),
                         numberCell(timing.length),
                         numberCell(timing.fps)};
    if (withShape) {
        cells << leavingNames.at(static_cast<int>(key.leaves));
        for (const double weight : {key.weightIn, key.weightOut})
            cells << (key.isWeighted() ? numberCell(weight) : QByteArray());
    }
    return cells.join(',') + '\n';
}

/// What a cell says, and where.
struct Setting {
    QString name;
    QString text;
    int line = 0;

    /// Its place among `words`; the first if it is empty.
    int among(Words words) const
    {
        const QStringList all(words.begin(), words.end());
        const int index = text.isEmpty() ? 0 : static_cast<int>(all.indexOf(text.toLower()));
        if (index < 0)
            failAt(line, QString("%1 must be one of %2, not \"%3\"").arg(name, all.join(", "), text));
        return index;
    }
};

/// One of a curve's own settings, which any of its rows may give, and on which they must agree.
Setting settingOf(const Table &table, const QString &name, const std::vector<int> &rows)
{
    Setting setting{name};
    const std::optional<int> column = table.find(name);
    if (!column)
        return setting;
    for (const int row : rows) {
        const QString text = table.text(row, *column).trimmed();
        if (setting.text.isEmpty())
            setting = {name, text, table.lineOf(row)};
        else if (!text.isEmpty() && text.compare(setting.text, Qt::CaseInsensitive) != 0)
            failAt(table.lineOf(row), QString("this curve's %1 is \"%2\" here but \"%3\" on line %4")
                                          .arg(name, text, setting.text, QString::number(setting.line)));
    }
    return setting;
}

/// Refuses what a scene file would, since the scene could otherwise be saved but not opened again.
void requireValid(const QJsonObject &parameters, const CurveType &type, int line)
{
    for (const PropertySpec &spec : type.info.parameters) {
        try {
            if (parameters.contains(spec.key))
                Field(parameters.value(spec.key), spec.key).value(spec);
        } catch (const Failure &failure) {
            failAt(line, spec.key + ' ' + failure.diagnostic.cause);
        }
    }
}

Curve settingsOf(const Table &table, const std::vector<int> &rows, const Catalog &catalog, Warnings &warnings)
{
    Curve curve;
    const Setting type = settingOf(table, "type", rows);
    if (!type.text.isEmpty())
        curve.type = catalog.curveType(type.text.toLower()) ? type.text.toLower() : type.text;
    if (!catalog.curveType(curve.type))
        warnings.push_back({.cause = missingPlugin(curve.type) + "; the keys are kept", .line = type.line});
    curve.extension = static_cast<Extension>(settingOf(table, "repeat", rows).among(repeatWords));
    curve.muted = settingOf(table, "muted", rows).among(flagWords) == 1;

    const Setting parameters = settingOf(table, "parameters", rows);
    constexpr int depthInSceneFile = 4;
    if (const Result<> size = anim::checkSize(viewOf(parameters.text.toUtf8()), depthInSceneFile); !size)
        failAt(parameters.line, size.error().cause);
    const QJsonDocument json = QJsonDocument::fromJson(parameters.text.toUtf8());
    if (!parameters.text.isEmpty() && !json.isObject())
        failAt(parameters.line, R"(parameters must be a JSON object, such as {"tension": 0.5})");
    curve.parameters = json.object();
    for (const char *taken : {"type", "keys", "wrap", "repeat", "muted"}) {
        if (curve.parameters.contains(taken))
            failAt(parameters.line, QString("\"%1\" is not a parameter of a curve type").arg(taken));
    }
    if (const CurveType *known = catalog.curveType(curve.type))
        requireValid(curve.parameters, *known, parameters.line);
    return curve;
}

Numbers numbersOf(const Table &table, const QString &name, const QString &unit = {})
{
    const std::optional<int> column = table.find(name);
    return column ? table.numbers(*column, unit) : Numbers(table.rowCount());
}

/// Slopes that are given count, whatever the handles say: someone who typed one wants it.
void setHandles(Key &key, const Setting &handles, std::optional<double> in, std::optional<double> out)
{
    key.handles = static_cast<Handles>(handles.among(handleWords));
    if (!in && !out)
        return;
    key.slopeIn = in.value_or(out.value_or(0));
    key.slopeOut = out.value_or(key.slopeIn);
    if (key.slopeIn != key.slopeOut)
        key.handles = Handles::Broken;
    else if (key.handles != Handles::Broken && (key.handles != Handles::Flat || key.slopeIn != 0))
        key.handles = Handles::Aligned;
}

void setShape(Key &key, const Setting &leaves, std::optional<double> in, std::optional<double> out)
{
    key.leaves = static_cast<Leaving>(leaves.among(leavingNames));
    if (!in && !out)
        return;
    key.weightIn = in.value_or(usualWeight);
    key.weightOut = out.value_or(usualWeight);
    if (!validWeight.contains(key.weightIn) || !validWeight.contains(key.weightOut))
        failAt(leaves.line, QString("a weight must be from %1 to %2").arg(validWeight.min).arg(validWeight.max));
}

/// Each curve's name and rows, in the order of their first rows.
std::vector<std::pair<QString, std::vector<int>>> rowsByCurve(const Table &table)
{
    const int node = table.find("node").value_or(0);
    const int channel = table.find("channel").value_or(0);
    std::vector<std::pair<QString, std::vector<int>>> curves;
    std::map<QString, std::size_t> places;
    for (int row = 0; row < table.rowCount(); ++row) {
        if (table.text(row, node).isEmpty() || table.text(row, channel).isEmpty())
            failAt(table.lineOf(row), "this row needs a node and a channel");
        const QString name = table.text(row, node) + '.' + table.text(row, channel).toLower();
        const auto [place, isNew] = places.emplace(name, curves.size());
        if (isNew)
            curves.emplace_back(name, std::vector<int>());
        curves[place->second].second.push_back(row);
    }
    return curves;
}

} // namespace

Result<> writeKeys(const Scene &scene, const Catalog &catalog, const Options &options, QIODevice &device,
                   Progress &progress)
{
    const std::vector<ChannelRef> animated = animatedChannels(scene, catalog);
    const std::set<ChannelRef> chosen(options.channels ? options.channels->begin() : animated.begin(),
                                      options.channels ? options.channels->end() : animated.end());
    const Labels labels(scene);
    QByteArray text = "node,channel,time,value,handles,slope_in,slope_out,type,repeat,muted,parameters,length,fps";
    const bool withShape = std::ranges::any_of(
        chosen, [&](const ChannelRef &channel) { return scene.find(channel.node) && hasShapedKeys(scene, channel); });
    text += withShape ? ",leaves,weight_in,weight_out\n" : "\n";
    int keyless = 0;
    for (const ChannelRef &channel : animated) {
        const int index = scene.indexOf(channel.node);
        if (!progress.report(static_cast<double>(index) / scene.nodeCount()))
            return cancelled();
        if (!chosen.contains(channel))
            continue;
        const CurvePtr curve = scene.node(index).curve(channel.channel);
        if (!curve) {
            ++keyless;
            continue;
        }
        const QByteArray name = headerCell(labels.of(index)) + ',' + headerCell(channel.channel);
        // An expression with no keys still needs a row to carry its formula.
        if (curve->keys.empty())
            text += keyRow(name, *curve, {}, scene.timing(), withShape);
        for (const Key &key : curve->keys) {
            if (options.includes(key.time, scene.timing()))
                text += keyRow(name, *curve, key, scene.timing(), withShape);
        }
    }
    Result<> written = flush(text, device);
    if (keyless > 0)
        written.warn({QString("captured channels that have no keys are left out: %1 of them").arg(keyless)});
    return written;
}

bool holdsKeys(const Table &table)
{
    return table.find("node") && table.find("channel") && table.find("value");
}

CurveSet readKeys(const Table &table, const std::vector<double> &times, Binder &binder, const Scene &scene,
                  const Catalog &catalog, Warnings &warnings)
{
    const Numbers values = numbersOf(table, "value");
    const Numbers in = numbersOf(table, "slope in");
    const Numbers out = numbersOf(table, "slope out");
    const Numbers weightIn = numbersOf(table, "weight in");
    const Numbers weightOut = numbersOf(table, "weight out");
    const auto wordAt = [&](const QString &name, const std::optional<int> &column, int row) {
        return Setting{name, column ? table.text(row, *column).trimmed() : QString(), table.lineOf(row)};
    };
    const std::optional<int> handles = table.find("handles");
    const std::optional<int> leaves = table.find("leaves");
    bool wraps = false;
    for (const auto &[name, rows] : rowsByCurve(table)) {
        const std::optional<Binder::Target> target = binder.bind(name, table.lineOf(rows.front()));
        if (!target)
            continue;
        std::vector<std::pair<Key, int>> keys;
        for (const int row : rows) {
            const std::optional<double> &value = values[row];
            if (!value)
                failAt(table.lineOf(row), "this key has no value");
            Key key{times[row], *value};
            setHandles(key, wordAt("handles", handles, row), in[row], out[row]);
            setShape(key, wordAt("leaves", leaves, row), weightIn[row], weightOut[row]);
            keys.emplace_back(key, table.lineOf(row));
        }
        const Curve curve = settingsOf(table, rows, catalog, warnings);
        wraps = wraps || curve.extension == Extension::Wrap;
        binder.add(*target, curve, std::move(keys), table.lineOf(rows.front()));
    }

    CurveSet set = binder.finish(false, warnings);
    const std::optional<double> length = numbersOf(table, "length", "s").front();
    set.timing = {numbersOf(table, "fps").front().value_or(scene.timing().fps), length.value_or(set.timing.length)};
    if (!validFps.contains(set.timing.fps) || set.timing.length < 0)
        failAt(table.lineOf(0),
               QString("fps must be from %1 to %2, and length at least 0").arg(validFps.min).arg(validFps.max));
    if (wraps && length && scene.nodeCount() > 0 && scene.timing().length > *length + sameTime) {
        warnings.push_back({QString("wrapped curves repeated every %1 s, and in this scene they repeat every %2 s")
                                .arg(*length)
                                .arg(scene.timing().length)});
    }
    return set;
}

} // namespace marey::io::csv
