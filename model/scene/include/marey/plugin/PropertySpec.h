#pragma once

#include <QString>
#include <QStringList>

#include <array>
#include <limits>
#include <optional>
#include <variant>

namespace marey::plugin {

using Vec2 = std::array<double, 2>;
using Vec3 = std::array<double, 3>;

/// The value of one property. PropertyType says which alternative it holds.
using Value = std::variant<double, Vec2, Vec3, bool, QString>;

enum class PropertyType {
    Number,    ///< double
    Integer,   ///< double, holding a whole number
    Vector2,   ///< Vec2, with channels .x and .y
    Vector3,   ///< Vec3, with channels .x, .y and .z
    Color,     ///< Vec3 in sRGB from 0 to 1, with channels .r, .g and .b
    Range,     ///< Vec2 of the least and the greatest value; an open end is infinite
    Bool,      ///< bool
    Choice,    ///< QString, one of PropertySpec::choices
    Text,      ///< QString
    Reference, ///< QString: another node's id, or empty
};

/// Both ends are inside.
struct Interval {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();

    bool contains(double value) const { return value >= min && value <= max; }
    bool operator==(const Interval &) const = default;
};

enum class SliderScale { Linear, Logarithmic };

/// Holds while the property `key` has one of `values`: "true" or "false" for a Bool, and for whether a Reference is
/// set. With no key it always holds.
struct Condition {
    QString key;
    QStringList values;
};

/// Declares a property once, for the inspector, the tree, the file and the CSV.
struct PropertySpec {
    /// Its name in files and channels. "a.b" is stored as member "b" of an object "a".
    QString key;
    QString label;
    /// The inspector's heading above it.
    QString group;
    PropertyType type = PropertyType::Number;
    Value defaultValue = 0.0;
    /// Shown after the number: "m", "°", "s".
    QString unit;
    /// Numbers outside are refused in files and fields, and curves are clamped to it.
    Interval valid;
    /// The slider's travel, if it has one. It does not limit typed values.
    std::optional<Interval> slider;
    SliderScale sliderScale = SliderScale::Linear;
    /// False for structural numbers. Only Number, Vector2, Vector3 and Color can ever carry curves.
    bool animatable = true;
    /// A file may give one number for all of a vector's components.
    bool uniform = false;
    /// Bookkeeping that is saved but never shown.
    bool hidden = false;
    bool affectsSimulation = false;
    Condition visibleWhen;
    /// For a Reference, the node types that are offered; with none, any.
    QStringList choices;
    /// One sentence, for a tool tip.
    QString help;
};

} // namespace marey::plugin
