#include "model/scene/Property.h"

#include <cmath>

namespace marey::scene {

namespace {

QString whyInvalidNumber(const PropertySpec &spec, double number)
{
    if (std::isnan(number) || (std::isinf(number) && spec.type != PropertyType::Range))
        return "must be a finite number";
    if (spec.type == PropertyType::Integer && number != std::floor(number))
        return QString("must be a whole number, not %1").arg(number);
    if (number < spec.valid.min)
        return QString("must be at least %1, not %2").arg(spec.valid.min).arg(number);
    if (number > spec.valid.max)
        return QString("must be at most %1, not %2").arg(spec.valid.max).arg(number);
    return {};
}

} // namespace

int componentCount(PropertyType type)
{
    switch (type) {
    case PropertyType::Number:
    case PropertyType::Integer:
        return 1;
    case PropertyType::Vector2:
    case PropertyType::Range:
        return 2;
    case PropertyType::Vector3:
    case PropertyType::Color:
        return 3;
    default:
        return 0;
    }
}

bool isSwitch(const PropertySpec &spec)
{
    return spec.type == PropertyType::Bool && spec.key == u"visible";
}

int channelCount(const PropertySpec &spec)
{
    return isSwitch(spec) ? 1 : componentCount(spec.type);
}

double component(const Value &value, int index)
{
    if (const auto *flag = std::get_if<bool>(&value))
        return *flag ? 1 : 0;
    if (const auto *three = std::get_if<Vec3>(&value))
        return (*three)[index];
    if (const auto *two = std::get_if<Vec2>(&value))
        return (*two)[index];
    return std::get<double>(value);
}

Value withComponent(Value value, int index, double number)
{
    if (auto *three = std::get_if<Vec3>(&value))
        (*three)[index] = number;
    else if (auto *two = std::get_if<Vec2>(&value))
        (*two)[index] = number;
    else if (std::holds_alternative<bool>(value))
        value = number >= 0.5;
    else
        value = number;
    return value;
}

QString componentName(PropertyType type, int index)
{
    if (componentCount(type) < 2)
        return {};
    if (type == PropertyType::Range)
        return index == 0 ? "min" : "max";
    return QChar((type == PropertyType::Color ? "rgb" : "xyz")[index]);
}

QString channelName(const PropertySpec &spec, int index)
{
    const QString name = componentName(spec.type, index);
    return name.isEmpty() ? spec.key : spec.key + '.' + name;
}

bool isAnimatable(const PropertySpec &spec)
{
    return spec.animatable && channelCount(spec) > 0 && spec.type != PropertyType::Integer &&
           spec.type != PropertyType::Range;
}

QString whyInvalid(const PropertySpec &spec, const Value &value)
{
    if (value.index() != spec.defaultValue.index())
        return "has the wrong type";
    for (int i = 0; i < componentCount(spec.type); ++i) {
        if (QString why = whyInvalidNumber(spec, component(value, i)); !why.isEmpty())
            return why;
    }
    if (spec.type == PropertyType::Range && component(value, 0) > component(value, 1))
        return "must have its least value first";
    if (spec.type == PropertyType::Choice && !spec.choices.contains(std::get<QString>(value)))
        return QString("must be one of %1, not \"%2\"").arg(spec.choices.join(", "), std::get<QString>(value));
    return {};
}

} // namespace marey::scene
