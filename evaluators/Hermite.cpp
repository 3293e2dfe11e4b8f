#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class Hermite : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "hermite",
                .label = "Hermite",
                .description = "Smooth, with handles; automatic ones never overshoot",
                .usesSlopes = true};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        CurveOutput output;
        for (int i = 0; i < input.spanCount(); ++i) {
            const CurveKey from = input.key(i);
            const CurveKey to = input.key(i + 1);
            output.pieces.push_back(hermitePiece(from.point(), from.slopeOut.value_or(automaticSlope(input, i)),
                                                 to.point(), to.slopeIn.value_or(automaticSlope(input, i + 1))));
        }
        return output;
    }

private:
    /// PCHIP's weighted harmonic mean of the two chords. It is zero at peaks, plateaus and unwrapped ends.
    static double automaticSlope(const CurveInput &input, int index)
    {
        const CurvePoint before = input.key(index).point() - input.key(index - 1).point();
        const CurvePoint after = input.key(index + 1).point() - input.key(index).point();
        if (before.value * after.value <= 0)
            return 0;
        const double weightBefore = 2 * after.time + before.time;
        const double weightAfter = after.time + 2 * before.time;
        return (weightBefore + weightAfter) /
               (weightBefore * before.time / before.value + weightAfter * after.time / after.value);
    }
};

} // namespace marey::evaluators

#include "Hermite.moc"
