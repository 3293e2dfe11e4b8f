#pragma once

#include <marey/plugin/PropertySpec.h>

namespace marey::scene {

using plugin::Interval;
using plugin::PropertySpec;
using plugin::PropertyType;
using plugin::Value;
using plugin::Vec2;
using plugin::Vec3;

/// How many numbers a value of this type holds: none for a Bool or any text.
int componentCount(PropertyType type);
/// Whether it is the one Bool that can be keyed: `visible`. Its channel is 1 or 0, and counts as true from a half.
bool isSwitch(const PropertySpec &spec);

/// How many channels the property has.
int channelCount(const PropertySpec &spec);

/// Number `index` of a numeric value, or of a switch.
double component(const Value &value, int index);
Value withComponent(Value value, int index, double number);

/// "x", "r" or "min"; empty for a single number.
QString componentName(PropertyType type, int index);
/// "rotation.x", or "angle" for a single number.
QString channelName(const PropertySpec &spec, int index);
/// Whether the property's numbers can carry curves.
bool isAnimatable(const PropertySpec &spec);

/// Why the property cannot have this value, as the end of a sentence ("must be at least 0"); empty if it can.
QString whyInvalid(const PropertySpec &spec, const Value &value);

} // namespace marey::scene
