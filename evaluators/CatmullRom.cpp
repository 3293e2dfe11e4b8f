#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class CatmullRom : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "catmull-rom",
                .label = "Catmull-Rom",
                .description = "Smooth through the keys, sloping as the line between each key's neighbours",
                .parameters = {{.key = "tension",
                                .label = "Tension",
                                .slider = Interval{0, 1},
                                .animatable = false,
                                .help = "Flattens the curve at its keys: at 1 it stops at each."}}};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        const double tension = std::get<double>(input.parameters[0]);
        const auto slope = [&](int index) {
            const CurvePoint chord = input.key(index + 1).point() - input.key(index - 1).point();
            return (1 - tension) * chord.value / chord.time;
        };
        CurveOutput output;
        for (int i = 0; i < input.spanCount(); ++i)
            output.pieces.push_back(
                hermitePiece(input.key(i).point(), slope(i), input.key(i + 1).point(), slope(i + 1)));
        return output;
    }
};

} // namespace marey::evaluators

#include "CatmullRom.moc"
