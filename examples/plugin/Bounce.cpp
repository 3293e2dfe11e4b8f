#include <marey/plugin/CurveEvaluator.h>

using namespace marey::plugin;

/// Falls from each key to the next as if under gravity, and bounces twice on arriving.
class Bounce : public QObject, public CurveEvaluator
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_CURVE_EVALUATOR_IID)
    Q_INTERFACES(marey::plugin::CurveEvaluator)

public:
    CurveTypeInfo info() const override
    {
        return {.id = "bounce",
                .label = "Bounce",
                .description = "Falls to each key, and bounces twice",
                .parameters = {{.key = "restitution",
                                .label = "Restitution",
                                .defaultValue = 0.5,
                                .valid = {0, 1},
                                .slider = Interval{0, 1},
                                .help = "The share of its speed that it keeps at each bounce."}}};
    }

    CurveOutput evaluateCurve(const CurveInput &input) const override
    {
        const double restitution = std::get<double>(input.parameters[0]);
        CurveOutput output;
        for (int i = 0; i < input.spanCount(); ++i) {
            const CurvePoint from = input.key(i).point();
            const CurvePoint to = input.key(i + 1).point();

            // A hop that leaves at a share of the fall's last speed lasts twice that share of the fall's time.
            const double fall = (to.time - from.time) / (1 + 2 * restitution * (1 + restitution));
            const double speed = 2 * (to.value - from.value) / fall;
            CurvePoint impact{from.time + fall, to.value};
            output.pieces.push_back(hermitePiece(from, 0, impact, speed));
            for (const double share : {restitution, restitution * restitution}) {
                const CurvePoint next{impact.time + 2 * share * fall, to.value};
                output.pieces.push_back(hermitePiece(impact, -share * speed, next, share * speed));
                impact = next;
            }
        }
        return output;
    }
};

#include "Bounce.moc"
