#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class Linear : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "linear", .label = "Linear", .description = "Straight lines from key to key"};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        CurveOutput output;
        for (int i = 0; i < input.spanCount(); ++i)
            output.pieces.push_back(linePiece(input.key(i).point(), input.key(i + 1).point()));
        return output;
    }
};

} // namespace marey::evaluators

#include "Linear.moc"
