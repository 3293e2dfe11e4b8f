#pragma once

#include "model/scene/Curve.h"
#include "model/scene/Property.h"

#include <marey/plugin/CurveEvaluator.h>

/// The one curve type that is no plugin. Its values come from a formula and not from keys, so it alone may have none,
/// and its CurveType has no evaluator.
namespace marey::scene {

const plugin::CurveTypeInfo &expressionType();
/// The parameter that holds the formula.
const PropertySpec &expressionParameter();

bool isExpression(const Curve &curve);
QString expressionOf(const Curve &curve);
void setExpression(Curve &curve, const QString &text);

} // namespace marey::scene
