#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class BSpline : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "b-spline",
                .label = "B-Spline",
                .description = "Very smooth; the keys pull it, and it passes near them",
                .showsControlPolygon = true};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        const auto point = [&](int index) { return input.key(index).point(); };
        const auto join = [&](int index) {
            return point(index) + (1.0 / 6) * ((point(index - 1) - point(index)) + (point(index + 1) - point(index)));
        };
        CurveOutput output;
        // Joins lie beside their keys' times, not on them, so it takes one more piece at each end to cover the keys.
        for (int i = -1; i <= input.spanCount(); ++i) {
            const CubicPiece leg = linePiece(point(i), point(i + 1));
            output.pieces.push_back({join(i), leg[1], leg[2], join(i + 1)});
        }
        return output;
    }
};

} // namespace marey::evaluators

#include "BSpline.moc"
