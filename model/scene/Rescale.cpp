#include "model/scene/Rescale.h"

#include "model/scene/Capture.h"
#include "model/scene/ExpressionType.h"

namespace marey::scene {

namespace {

bool isLength(const PropertySpec &spec)
{
    return spec.unit == u"m";
}

bool isLength(const NodeKind &kind, const QString &name)
{
    const ChannelSpec *channel = kind.channel(name);
    return channel && isLength(kind.propertyOf(*channel));
}

Node scaledJoint(Node node, const NodeKind &kind, double factor)
{
    for (const PropertySpec &spec : kind.properties()) {
        if (!isLength(spec))
            continue;
        if (Value value = scaled(node.value(spec), spec.type, factor); value != node.value(spec))
            node.values[spec.key] = std::move(value);
    }
    for (auto &[channel, curve] : node.curves) {
        if (isLength(kind, channel))
            curve = scaled(*curve, factor);
    }
    return node;
}

} // namespace

Value scaled(Value value, PropertyType type, double factor)
{
    for (int index = 0; index < componentCount(type); ++index)
        value = withComponent(value, index, component(value, index) * factor + 0.0);
    if (auto *range = std::get_if<Vec2>(&value); range && type == PropertyType::Range && factor < 0)
        std::swap((*range)[0], (*range)[1]);
    return value;
}

Curve scaled(Curve curve, double factor)
{
    for (Key &key : curve.keys) {
        for (double *number : {&key.value, &key.slopeIn, &key.slopeOut})
            *number = *number * factor + 0.0;
    }
    if (isExpression(curve) && factor != 1)
        setExpression(curve, QString::number(factor, 'g', 15) + " * (" + expressionOf(curve) + ')');
    return curve;
}

Scene withUnit(const Scene &scene, const Catalog &catalog, int character, double unit)
{
    Node owner = scene.node(character);
    const double factor = unit / catalog.kindOf(owner).get<double>(owner, "unit");
    if (factor == 1)
        return scene;
    // A model's meshes cannot be measured anew, so the whole of it is scaled.
    if (owner.origin) {
        owner.values["scale"] = scaled(catalog.kindOf(owner).get<Vec3>(owner, "scale"), PropertyType::Vector3, factor);
        owner.values["unit"] = unit;
        return scene.withNode(std::move(owner));
    }
    const NodeKind &kind = catalog.kind("joint");
    Scene result = scene;
    for (int index = character + 1; index < scene.subtreeEnd(character); ++index) {
        const Node &node = scene.node(index);
        if (node.type == owner.type)
            index = scene.subtreeEnd(index) - 1;
        else if (node.type == kind.type())
            result = result.withNode(scaledJoint(node, kind, factor));
    }
    for (const ClipPtr &kept : libraryOf(scene, character)) {
        Clip clip = *kept;
        for (auto &[joint, tracks] : clip.tracks) {
            for (const QString &channel : tracks.channels()) {
                if (const animation::TrackPlace place(channel); isLength(kind, channel))
                    tracks.byProperty[place.property].scale(place.component, factor);
            }
        }
        result = result.withClip(std::move(clip));
    }
    owner.values["unit"] = unit;
    return result.withNode(std::move(owner));
}

} // namespace marey::scene
