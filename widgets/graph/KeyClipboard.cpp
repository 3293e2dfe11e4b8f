#include "widgets/graph/KeyClipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMimeData>

namespace marey::graph {

namespace {

constexpr auto mimeType = "application/x-marey-keys";

} // namespace

void putOnClipboard(const std::vector<edit::CopiedCurve> &curves)
{
    QJsonArray all;
    for (const edit::CopiedCurve &curve : curves) {
        QJsonArray keys;
        for (const scene::Key &key : curve.keys)
            keys.append(QJsonArray{key.time, key.value, static_cast<int>(key.handles), key.slopeIn, key.slopeOut,
                                   static_cast<int>(key.leaves), key.weightIn, key.weightOut});
        QJsonArray offsets;
        for (const double offset : curve.offsets)
            offsets.append(offset);
        all.append(QJsonObject{{"node", curve.source.node.text()},
                               {"channel", curve.source.channel},
                               {"type", curve.type},
                               {"parameters", curve.parameters},
                               {"extension", static_cast<int>(curve.extension)},
                               {"keys", keys},
                               {"offsets", offsets}});
    }
    auto *data = new QMimeData;
    data->setData(mimeType, QJsonDocument(all).toJson(QJsonDocument::Compact));
    QGuiApplication::clipboard()->setMimeData(data);
}

std::vector<edit::CopiedCurve> keysOnClipboard()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    const QJsonArray all = QJsonDocument::fromJson(data ? data->data(mimeType) : QByteArray()).array();
    std::vector<edit::CopiedCurve> curves;
    for (const QJsonValue entry : all) {
        const int extension = std::clamp(entry["extension"].toInt(), 0, static_cast<int>(scene::Extension::Offset));
        edit::CopiedCurve curve{{NodeId(entry["node"].toString()), entry["channel"].toString()},
                                entry["type"].toString(),
                                entry["parameters"].toObject(),
                                static_cast<scene::Extension>(extension)};
        const QJsonArray keys = entry["keys"].toArray();
        for (const QJsonValue key : keys) {
            const int handles = std::clamp(key[2].toInt(), 0, static_cast<int>(scene::Handles::Broken));
            const int leaves = std::clamp(key[5].toInt(), 0, static_cast<int>(scene::Leaving::Stepped));
            const auto weight = [&](int at) {
                return key[6].toDouble() > 0
                           ? std::clamp(key[at].toDouble(), scene::validWeight.min, scene::validWeight.max)
                           : 0;
            };
            curve.keys.push_back({key[0].toDouble(), key[1].toDouble(), static_cast<scene::Handles>(handles),
                                  key[3].toDouble(), key[4].toDouble(), static_cast<scene::Leaving>(leaves), weight(6),
                                  weight(7)});
        }
        const QJsonArray offsets = entry["offsets"].toArray();
        for (const QJsonValue offset : offsets)
            curve.offsets.push_back(offset.toDouble());
        curves.push_back(std::move(curve));
    }
    return curves;
}

} // namespace marey::graph
