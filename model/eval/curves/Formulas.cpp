#include "model/eval/curves/Formulas.h"

#include "model/expression/Expression.h"
#include "model/scene/ExpressionType.h"

namespace marey::eval {

using namespace scene;
using expression::Variables;

namespace {

bool isOfSurface(const PropertySpec &spec)
{
    return spec.visibleWhen.values == QStringList{"formula"};
}

} // namespace

bool holdsFormula(const PropertySpec &spec)
{
    return spec.type == PropertyType::Text && (isOfSurface(spec) || spec.key == expressionParameter().key);
}

QString whyWrongFormula(const PropertySpec &spec, const QString &text)
{
    if (!holdsFormula(spec))
        return {};
    return expression::Expression(text, isOfSurface(spec) ? Variables::Surface : Variables::Time).error();
}

QString whyWrongFormula(const Curve &curve)
{
    return isExpression(curve) ? whyWrongFormula(expressionParameter(), expressionOf(curve)) : QString();
}

} // namespace marey::eval
