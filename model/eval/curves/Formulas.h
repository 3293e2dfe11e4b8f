#pragma once

#include "model/scene/NodeKind.h"

namespace marey::eval {

/// Whether the property's text is an expression: one of a formula shape's three, or an expression curve's.
bool holdsFormula(const scene::PropertySpec &spec);
/// What is wrong with this text for the property; empty if nothing is, or if it holds no formula.
QString whyWrongFormula(const scene::PropertySpec &spec, const QString &text);
/// The same for a curve; empty unless it is an expression.
QString whyWrongFormula(const scene::Curve &curve);

} // namespace marey::eval
