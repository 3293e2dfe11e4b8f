#include "model/io/CurveTypes.h"

namespace marey::io {

using namespace scene;

QString missingPlugin(const QString &type)
{
    return QString("the plugin for the curve type \"%1\" is missing").arg(type);
}

Result<> requireCurveTypes(const Scene &scene, const Catalog &catalog, const std::vector<ChannelRef> &channels)
{
    for (const ChannelRef &channel : channels) {
        const Node *node = scene.find(channel.node);
        const CurvePtr curve = node ? node->curve(channel.channel) : CurvePtr();
        if (curve && !curve->muted && !catalog.curveType(curve->type)) {
            return Diagnostic{.cause = missingPlugin(curve->type) + "; add its folder to MAREY_PLUGIN_PATH",
                              .place = node->name + '.' + channel.channel};
        }
    }
    return {};
}

} // namespace marey::io
