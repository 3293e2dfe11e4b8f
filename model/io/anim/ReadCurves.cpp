#include "model/eval/curves/Formulas.h"
#include "model/io/CurveTypes.h"
#include "model/io/Limits.h"
#include "model/io/anim/ReadParts.h"
#include "model/scene/ExpressionType.h"
#include "model/scene/KeyNames.h"

#include <algorithm>

namespace marey::io::anim {

using namespace scene;

namespace {

void readSlopes(Key &key, const std::vector<Field> &parts)
{
    key.slopeIn = parts[2].number();
    key.slopeOut = parts[3].number();
    const bool equal = key.slopeIn == key.slopeOut;
    if (parts.size() == 4)
        key.handles = !equal ? Handles::Broken : key.slopeIn == 0 ? Handles::Flat : Handles::Aligned;
    else if (parts[4].json() == "broken")
        key.handles = Handles::Broken;
    else if (parts[4].json() != "aligned")
        parts[4].failWanting(R"("aligned" or "broken")");
    else if (equal)
        key.handles = Handles::Aligned;
    else
        parts[4].fail("aligned slopes must be equal");
}

void readShape(Key &key, const Field &field)
{
    Members members(field);
    if (const auto leaves = members.take("leaves")) {
        const auto *found = std::ranges::find(leavingNames, leaves->text().toLower());
        if (found == leavingNames.end())
            leaves->failWanting(R"("stepped", "linear" or "smooth")");
        key.leaves = static_cast<Leaving>(found - leavingNames.begin());
    }
    if (const auto weights = members.take("weights")) {
        const std::vector<Field> both = weights->items();
        if (both.size() != 2)
            weights->failWanting("[in, out]");
        key.weightIn = both[0].number(validWeight);
        key.weightOut = both[1].number(validWeight);
    }
    for (const auto &[name, other] : members.all())
        other.fail(R"(a key has only "leaves" and "weights")");
}

Key readKey(const Field &field)
{
    const QString forms = R"([time, value], [time, value, slope in, slope out] or [time, value, "linear"])";
    std::vector<Field> parts = field.json().isArray() ? field.items() : std::vector<Field>();
    Key key;
    if (parts.size() > 2 && parts.back().json().isObject()) {
        readShape(key, parts.back());
        parts.pop_back();
    }
    if (parts.size() < 2 || parts.size() > 5 || (parts.size() == 3 && parts[2].json() != "linear"))
        field.failWanting(forms);
    key.time = parts[0].number();
    key.value = parts[1].number();
    if (parts.size() == 3)
        key.handles = Handles::Linear;
    else if (parts.size() > 3)
        readSlopes(key, parts);
    return key;
}

std::vector<Key> readKeys(const Field &field)
{
    std::vector<Key> keys;
    for (const Field &item : field.items())
        keys.push_back(readKey(item));
    std::ranges::stable_sort(keys, {}, &Key::time);
    const auto clash =
        std::ranges::adjacent_find(keys, [](const Key &a, const Key &b) { return b.time - a.time <= sameTime; });
    if (clash != keys.end())
        field.fail(QString("two keys are at the time %1; for a jump, use a \"step\" curve").arg(clash->time));
    return keys;
}

Extension readExtension(Members &members)
{
    const std::optional<Field> wrap = members.take("wrap");
    const std::optional<Field> repeat = members.take("repeat");
    const bool wraps = wrap && wrap->flag();
    if (!repeat)
        return wraps ? Extension::Wrap : Extension::Hold;
    if (repeat->json() != "cycle" && repeat->json() != "offset")
        repeat->failWanting(R"("cycle" or "offset")");
    if (wraps)
        repeat->fail("a curve can wrap or repeat, but not both");
    return repeat->json() == "cycle" ? Extension::Cycle : Extension::Offset;
}

/// `members` are the curve's parameters.
void checkParameters(Members members, const CurveType &type, const Catalog &catalog, Warnings &warnings)
{
    for (const PropertySpec &spec : type.info.parameters) {
        if (const auto given = members.take(spec.key))
            given->value(spec);
    }
    // Those of a type that it had before are no mistake.
    for (const CurveType &other : catalog.curveTypes()) {
        for (const PropertySpec &spec : other.info.parameters)
            members.take(spec.key);
    }
    members.warnOfRest(warnings);
}

Curve readCurve(const Field &field, const QString &usualType, const Catalog &catalog, Warnings &warnings)
{
    Curve curve{.type = usualType};
    if (field.json().isArray()) {
        curve.keys = readKeys(field);
        return curve;
    }
    Members members(field);
    if (const auto type = members.take("type"))
        curve.type = catalog.curveType(type->text().toLower()) ? type->text().toLower() : type->text();
    if (const auto keys = isExpression(curve) ? members.take("keys") : members.require("keys"))
        curve.keys = readKeys(*keys);
    curve.extension = readExtension(members);
    if (const auto muted = members.take("muted"))
        curve.muted = muted->flag();
    curve.parameters = members.rest();
    if (const CurveType *type = catalog.curveType(curve.type))
        checkParameters(members, *type, catalog, warnings);
    else
        addWarning(warnings, field.message(missingPlugin(curve.type) + "; the keys are kept"));
    if (const QString why = eval::whyWrongFormula(curve); !why.isEmpty())
        addWarning(warnings, field.message("the expression is wrong: " + why));
    return curve;
}

/// The channels that a curve's name stands for: "color.x" is "color.r", and "scale" is all three.
QStringList channelsNamed(const QString &name, const NodeKind &kind)
{
    if (const PropertySpec *whole = kind.property(name); whole && whole->uniform) {
        QStringList all;
        for (int i = 0; i < componentCount(whole->type); ++i)
            all << channelName(*whole, i);
        return all;
    }
    const PropertySpec *spec = kind.property(name.section('.', 0, -2));
    const auto axis = static_cast<int>(QStringList{"x", "y", "z"}.indexOf(name.section('.', -1)));
    return {spec && spec->type == PropertyType::Color && axis >= 0 ? channelName(*spec, axis) : name};
}

/// Empty if a curve on this channel has an effect.
QString whyIdle(const QString &name, const NodeKind &kind)
{
    const ChannelSpec *channel = kind.channel(name);
    if (!channel)
        return QString("a %1 has no channel \"%2\"").arg(kind.type(), name);
    return isAnimatable(kind.propertyOf(*channel)) ? QString() : QString("\"%1\" cannot be animated").arg(name);
}

} // namespace

std::map<QString, CurvePtr> readCurves(const Field &field, const Node &node, const Catalog &catalog, Warnings &warnings)
{
    const Members members(field);
    const NodeKind &kind = catalog.kindOf(node);
    std::map<QString, CurvePtr> curves;
    for (const QString &name : members.rest().keys()) {
        const std::optional<Field> given = members.peek(name);
        if (!given)
            continue;
        const CurvePtr curve = readCurve(*given, usualCurveType(name), catalog, warnings);
        if (curve->keys.empty() && !isExpression(*curve)) {
            addWarning(warnings, given->message("the curve has no keys, and is left out"));
            continue;
        }
        for (const QString &channel : channelsNamed(name, kind)) {
            if (!curves.emplace(channel, curve).second)
                given->fail(QString("the channel \"%1\" has two curves").arg(channel));
            if (const QString why = whyIdle(channel, kind); !why.isEmpty() && catalog.hasKind(node.type))
                addWarning(warnings, given->message(why + "; the curve is kept, and has no effect"));
        }
    }
    return curves;
}

} // namespace marey::io::anim
