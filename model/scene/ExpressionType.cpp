#include "model/scene/ExpressionType.h"

namespace marey::scene {

const plugin::CurveTypeInfo &expressionType()
{
    static const plugin::CurveTypeInfo info{
        .id = "expression",
        .label = "Expression",
        .description = "A formula of the time t, in place of the keys, which are kept",
        .parameters = {{.key = "expression",
                        .label = "Expression",
                        .type = PropertyType::Text,
                        .defaultValue = QString("0"),
                        .animatable = false,
                        .help = "A formula of t, in seconds, such as 30 * sin(2 * t)"}}};
    return info;
}

const PropertySpec &expressionParameter()
{
    return expressionType().parameters.front();
}

bool isExpression(const Curve &curve)
{
    return curve.type == expressionType().id;
}

QString expressionOf(const Curve &curve)
{
    const PropertySpec &spec = expressionParameter();
    return curve.parameters[spec.key].toString(std::get<QString>(spec.defaultValue));
}

void setExpression(Curve &curve, const QString &text)
{
    curve.parameters[expressionParameter().key] = text;
}

} // namespace marey::scene
