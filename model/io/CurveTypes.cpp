#include "model/io/CurveTypes.h"

#include "model/eval/curves/Formulas.h"
#include "model/scene/Channels.h"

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
        if (const QString why = curve && !curve->muted ? eval::whyWrongFormula(*curve) : QString(); !why.isEmpty())
            return Diagnostic{.cause = "the expression is wrong: " + why, .place = node->name + '.' + channel.channel};
    }
    return {};
}

Result<> requireMovement(const Scene &scene, const Catalog &catalog)
{
    std::vector<ChannelRef> channels = animatedChannels(scene, catalog);
    std::erase_if(channels, [&](const ChannelRef &channel) {
        const NodeKind &kind = catalog.kindOf(*scene.find(channel.node));
        return !kind.propertyOf(*kind.channel(channel.channel)).affectsSimulation;
    });
    return requireCurveTypes(scene, catalog, channels);
}

Result<> requireFormulas(const Scene &scene, const Catalog &catalog)
{
    for (const NodePtr &node : scene.nodes()) {
        const NodeKind &kind = catalog.kindOf(*node);
        for (const PropertySpec &spec : kind.properties()) {
            if (!eval::holdsFormula(spec) || !kind.isVisible(*node, spec))
                continue;
            if (const QString why = eval::whyWrongFormula(spec, std::get<QString>(node->value(spec))); !why.isEmpty())
                return Diagnostic{.cause = "the expression is wrong: " + why, .place = node->name + '.' + spec.key};
        }
    }
    return {};
}

Result<> requireLooks(const scene::Scene &scene, const scene::Catalog &catalog)
{
    const Result<> curves = requireCurveTypes(scene, catalog, scene::animatedChannels(scene, catalog));
    return curves ? requireFormulas(scene, catalog) : curves;
}

} // namespace marey::io
