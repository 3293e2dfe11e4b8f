#include "model/scene/NodeKind.h"

namespace marey::scene {

namespace {

std::vector<PropertySpec> commonProperties()
{
    return {
        {.key = "translation",
         .label = "Translation",
         .group = "Transform",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .unit = "m",
         .affectsSimulation = true,
         .help = "Where the node is, in its parent's axes"},
        {.key = "rotation",
         .label = "Rotation",
         .group = "Transform",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{0, 0, 0},
         .unit = "°",
         .slider = Interval{-180, 180},
         .affectsSimulation = true,
         .help = "Turns about the parent's axes, one after another; 720 is two turns"},
        {.key = "scale",
         .label = "Scale",
         .group = "Transform",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{1, 1, 1},
         .uniform = true,
         .affectsSimulation = true,
         .help = "Stretches the node and its children"},
        {.key = "order",
         .label = "Order",
         .group = "Transform",
         .type = PropertyType::Choice,
         .defaultValue = QString("xyz"),
         .affectsSimulation = true,
         .choices = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"},
         .help = "The order of the three turns; the first letter's is made first"},
        {.key = "shortestTurn",
         .label = "Shortest turn",
         .group = "Transform",
         .type = PropertyType::Bool,
         .defaultValue = false,
         .affectsSimulation = true,
         .help =
             "Takes the shortest way from each rotation key to the next, instead of changing each angle on its own"},
        {.key = "visible",
         .label = "Visible",
         .group = "Transform",
         .type = PropertyType::Bool,
         .defaultValue = true,
         .valid = {0, 1},
         .help = "Whether the node and its children are drawn"},
        {.key = "pickable",
         .label = "Pickable",
         .group = "Transform",
         .type = PropertyType::Bool,
         .defaultValue = true,
         .help = "Whether a click in a viewport can select the node and its children"},
    };
}

std::vector<PropertySpec> followProperties()
{
    const plugin::Condition following{"follow.path", {"true"}};
    std::vector<PropertySpec> properties{
        {.key = "follow.path",
         .label = "Path",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .choices = {"path"},
         .help = "The path that carries this node in place of its parent. A character walks it"},
        {.key = "follow.face",
         .label = "Face along",
         .type = PropertyType::Bool,
         .defaultValue = true,
         .visibleWhen = following,
         .help = "Turns the node to face the way that the path goes"},
        {.key = "follow.delay",
         .label = "Time offset",
         .unit = "s",
         .valid = {-1e6, 1e6},
         .slider = Interval{-5, 5},
         .visibleWhen = following,
         .help = "How much later than the path's own times the node passes each point"},
        {.key = "follow.speed",
         .label = "Speed",
         .defaultValue = 1.0,
         .unit = "×",
         .valid = {0.001, 1000},
         .slider = Interval{0.25, 4},
         .sliderScale = plugin::SliderScale::Logarithmic,
         .visibleWhen = following,
         .help = "2 goes along the path in half its time"},
    };
    for (PropertySpec &spec : properties) {
        spec.group = "Follow";
        spec.animatable = false;
        spec.affectsSimulation = true;
    }
    return properties;
}

} // namespace

NodeKind::NodeKind(Info info) : m_info(std::move(info))
{
    const std::vector<PropertySpec> common = commonProperties();
    m_info.properties.insert(m_info.properties.begin(), common.begin(), common.end());
    std::ranges::copy(followProperties(), std::back_inserter(m_info.properties));
    for (PropertySpec &spec : m_info.properties) {
        if (m_info.isPlaceless && spec.key != u"visible" && (spec.group == u"Transform" || spec.group == u"Follow"))
            spec.hidden = true;
    }
    m_info.properties.push_back({.key = "bind",
                                 .label = "Joint key",
                                 .type = PropertyType::Text,
                                 .defaultValue = QString(),
                                 .hidden = true,
                                 .affectsSimulation = true,
                                 .help = "The name by which clips and skins find this node"});
    for (int property = 0; property < std::ssize(properties()); ++property)
        index(property);
}

void NodeKind::index(int property)
{
    const PropertySpec &spec = properties()[property];
    m_propertyIndices.insert(spec.key, property);
    for (int part = 0; part < channelCount(spec); ++part) {
        const int at = static_cast<int>(m_channels.size());
        const QString label = (spec.label + ' ' + componentName(spec.type, part).toUpper()).trimmed();
        m_channels.push_back({channelName(spec, part), label, property, part, at});
        m_slots.insert(m_channels.back().name, at);
    }
}

NodeKind NodeKind::withMorphs(const QStringList &names) const
{
    NodeKind kind = *this;
    for (const QString &name : names) {
        kind.m_info.properties.push_back({.key = morphKey(name),
                                          .label = name,
                                          .group = "Morphs",
                                          .slider = Interval{0, 1},
                                          .help = "The weight of this morph target: 1 gives all of its shape"});
        kind.index(static_cast<int>(kind.properties().size()) - 1);
    }
    return kind;
}

const PropertySpec *NodeKind::property(const QString &key) const
{
    const int index = m_propertyIndices.value(key, -1);
    return index < 0 ? nullptr : &properties()[index];
}

const ChannelSpec *NodeKind::channel(const QString &name) const
{
    const int at = m_slots.value(name, -1);
    return at < 0 ? nullptr : &m_channels[at];
}

int NodeKind::slot(const QString &key) const
{
    return m_slots.value(channelName(properties().at(m_propertyIndices.value(key, -1)), 0));
}

double NodeKind::stillValue(const Node &node, const ChannelSpec &channel) const
{
    return component(node.value(propertyOf(channel)), channel.component);
}

bool NodeKind::isVisible(const Node &node, const PropertySpec &spec) const
{
    if (spec.hidden)
        return false;
    const PropertySpec *deciding = property(spec.visibleWhen.key);
    if (!deciding)
        return true;
    const Value &value = node.value(*deciding);
    if (const auto *flag = std::get_if<bool>(&value))
        return spec.visibleWhen.values.contains(*flag ? "true" : "false");
    const auto *choice = std::get_if<QString>(&value);
    if (deciding->type == PropertyType::Reference)
        return spec.visibleWhen.values.contains(choice->isEmpty() ? "false" : "true");
    return choice && spec.visibleWhen.values.contains(*choice);
}

bool NodeKind::isFree(const Node &node, const ChannelSpec &channel) const
{
    const PropertySpec &spec = propertyOf(channel);
    return isAnimatable(spec) && !isSwitch(spec) && isVisible(node, spec) &&
           (!m_info.isFree || m_info.isFree(*this, node, channel.name));
}

} // namespace marey::scene
