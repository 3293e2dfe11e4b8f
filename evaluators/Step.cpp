#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class Step : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "step", .label = "Step", .description = "Holds each key until the next"};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        CurveOutput output;
        // Unwrapped, the last key's piece has no duration, and gives its value from that moment on.
        for (int i = 0; i < std::ssize(input.keys); ++i) {
            const CurvePoint from = input.key(i).point();
            output.pieces.push_back(linePiece(from, {input.key(i + 1).time, from.value}));
        }
        return output;
    }
};

} // namespace marey::evaluators

#include "Step.moc"
