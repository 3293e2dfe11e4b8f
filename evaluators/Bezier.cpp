#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class Bezier : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "bezier",
                .label = "Bézier",
                .description = "Passes through every third key; the two between pull it",
                .showsControlPolygon = true};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        const auto point = [&](int index) { return input.key(index).point(); };
        const int spans = input.spanCount();
        const int leftOver = spans % 3;
        CurveOutput output;
        for (int i = 0; i < spans - leftOver; i += 3)
            output.pieces.push_back({point(i), point(i + 1), point(i + 2), point(i + 3)});
        for (int i = spans - leftOver; i < spans; ++i)
            output.pieces.push_back(linePiece(point(i), point(i + 1)));
        if (leftOver > 0 || spans == 0) {
            output.note = QString("Bézier needs %1 more %2 to complete its %3 piece.")
                              .arg(3 - leftOver)
                              .arg(leftOver == 2 ? "key" : "keys", spans < 3 ? "first" : "last");
        }
        return output;
    }
};

} // namespace marey::evaluators

#include "Bezier.moc"
