#include "model/edit/nodes/Values.h"

#include "model/scene/Channels.h"

namespace marey::edit {

using namespace scene;

Scene setValue(const Scene &scene, const eval::Context &context, const NodeId &id, const QString &key,
               const Value &value)
{
    const Node *found = scene.find(id);
    const PropertySpec *spec = found ? context.catalog().kindOf(*found).property(key) : nullptr;
    if (!spec || !whyInvalid(*spec, value).isEmpty() || found->value(*spec) == value)
        return scene;
    Node node = *found;
    if (value == spec->defaultValue)
        node.values.erase(key);
    else
        node.values[key] = value;
    return scene.withNode(std::move(node));
}

Scene setStillValue(const Scene &scene, const eval::Context &context, const ChannelRef &channel, double value)
{
    const ChannelSpec *number = findChannel(scene, context, channel);
    if (!number)
        return scene;
    const Node &node = *scene.find(channel.node);
    const PropertySpec &spec = context.catalog().kindOf(node).propertyOf(*number);
    return setValue(scene, context, node.id, spec.key, withComponent(node.value(spec), number->component, value));
}

Scene rename(const Scene &scene, const NodeId &id, const QString &name)
{
    const Node *found = scene.find(id);
    if (!found || name.trimmed().isEmpty())
        return scene;
    Node node = *found;
    node.name = name.trimmed();
    return scene.withNode(std::move(node));
}

} // namespace marey::edit
