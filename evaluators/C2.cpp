#include <marey/plugin/CurveEvaluator.h>

namespace marey::evaluators {

using namespace plugin;

class C2 : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "c2",
                .label = "C2 Spline",
                .description = "Through the keys with no jump in acceleration; it may overshoot"};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        CurveOutput output;
        if (input.keys.size() < 2)
            return output;
        const std::vector<double> slopes = solve(equations(input));
        for (int i = 0; i < input.spanCount(); ++i) {
            output.pieces.push_back(hermitePiece(input.key(i).point(), slopes[i], input.key(i + 1).point(),
                                                 slopes[(i + 1) % slopes.size()]));
        }
        return output;
    }

private:
    /// Of a key's slope and its neighbours': `before * previous + 2 * slope + after * next = sum`.
    struct Equation {
        double before = 0;
        double after = 0;
        double sum = 0;
    };

    /// Acceleration is the same on both sides of each key, and zero at an unwrapped end.
    static std::vector<Equation> equations(const CurveInput &input)
    {
        const auto slopeOf = [](CurvePoint chord) { return chord.time > 0 ? chord.value / chord.time : 0; };
        std::vector<Equation> all(input.keys.size());
        for (int i = 0; i < std::ssize(all); ++i) {
            const CurvePoint in = input.key(i).point() - input.key(i - 1).point();
            const CurvePoint out = input.key(i + 1).point() - input.key(i).point();
            const bool isEnd = in.time == 0 || out.time == 0;
            const double before = (isEnd ? in.time : out.time) / (in.time + out.time);
            const double after = (isEnd ? out.time : in.time) / (in.time + out.time);
            all[i] = {before, after, 3 * (before * slopeOf(in) + after * slopeOf(out))};
        }
        return all;
    }

    /// Gauss-Seidel, which treats an open curve and a periodic one alike. The neighbours' weights add up to half of the
    /// key's own, so each sweep at least halves the error, however uneven the keys, and 64 leave none in a double.
    static std::vector<double> solve(const std::vector<Equation> &equations)
    {
        const std::size_t last = equations.size() - 1;
        std::vector<double> slopes(equations.size());
        for (int sweep = 0; sweep < 64; ++sweep) {
            for (std::size_t i = 0; i <= last; ++i) {
                const auto [before, after, sum] = equations[i];
                slopes[i] = (sum - before * slopes[i == 0 ? last : i - 1] - after * slopes[i == last ? 0 : i + 1]) / 2;
            }
        }
        return slopes;
    }
};

} // namespace marey::evaluators

#include "C2.moc"
