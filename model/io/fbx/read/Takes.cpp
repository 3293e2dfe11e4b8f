#include "model/io/fbx/read/Takes.h"

#include "model/base/SampleLimits.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/fbx/Fbx.h"
#include "model/io/fbx/read/AnimCurve.h"

#include <map>

namespace marey::io::fbx {

using kinematics::Quaternion;
using kinematics::Vector3;

namespace {

/// What a layer gives one property: a curve or a still value for each of up to three parts.
struct CurveNode {
    Vector3 valueAt(double time) const
    {
        Vector3 value = still;
        for (int axis = 0; axis < 3; ++axis)
            value[axis] = curves[axis] ? curves[axis]->valueAt(time) : value[axis];
        return value;
    }

    Vector3 still;
    std::array<const AnimCurve *, 3> curves{};
};

/// A property as one layer has it.
struct Layered {
    enum class Mode { Add, Replace, Blend };

    /// Puts it over what the layers below give. `property` is its place among the placing ones.
    Vector3 over(const Vector3 &below, double time, std::size_t property, kinematics::RotationOrder order) const
    {
        Vector3 own = value.valueAt(time);
        if (mode == Mode::Replace)
            return own;
        const double share = std::clamp(weight.valueAt(time).x() / 100, 0.0, 1.0);
        const double kept = mode == Mode::Add ? 1 : 1 - share;
        if (property == 1 && composes[1]) {
            const Quaternion from = kinematics::fromAngles(below, order);
            const Quaternion to = kinematics::fromAngles(own, order);
            return kinematics::toAngles(from.slerp(share, mode == Mode::Add ? from * to : to), order);
        }
        if (property == 2 && composes[2])
            return below.binaryExpr(own, [&](double from, double to) {
                return std::copysign(std::pow(std::abs(from), kept) * std::pow(std::abs(to), share),
                                     mode == Mode::Add ? from * to : to);
            });
        return kept * below + share * own;
    }

    CurveNode value;
    CurveNode weight;
    Mode mode = Mode::Replace;
    /// By property: it is combined as a rotation, or as a factor, and not number by number.
    std::array<bool, 3> composes{};
};

double rateOf(const Object &stack, const Properties &settings)
{
    const double listed = timeModes[std::clamp<std::int64_t>(settings.integer("TimeMode"), 0, timeModes.size() - 1)];
    const double rate = stack.properties.number(takeRate, listed > 0 ? listed : settings.number("CustomFrameRate"));
    return validFps.contains(rate) ? rate : timeModes[0];
}

class TakeReader
{
public:
    TakeReader(const Object &stack, const Objects &objects, const Models &models, std::atomic<qint64> &spent)
        : m_stack(stack), m_objects(objects), m_models(models), m_spent(spent)
    {
        const std::vector<const Object *> layers = stack.parts("AnimationLayer");
        for (const Object *layer : layers) {
            if (layer->properties.integer("Mute") == 0)
                addLayer(*layer, layer == layers.front());
        }
    }

    bool hasKeys() const { return m_keyed.min <= m_keyed.max; }

    /// It must have keys.
    Take sample()
    {
        const auto secondsOf = [&](std::string_view name) {
            return m_stack.properties.number(name) * m_objects.secondsPerTick;
        };
        Interval span{secondsOf("LocalStart"), secondsOf("LocalStop")};
        if (span.max <= span.min)
            span = m_keyed;
        Take take{m_stack.name(), rateOf(m_stack, m_objects.settings)};
        const double frames = std::ceil((span.max - span.min) * take.fps - 0.02) + 1;
        if (!(frames < maxFrames))
            m_stack.record.fail(tooMany(maxFrames, "frames"));
        spend(static_cast<qint64>(frames * static_cast<double>(m_models.all.size() + m_layered)));

        Placements rest;
        for (const Model &model : m_models.all)
            rest.push_back(model.placed(model.rest));
        take.poses.assign(static_cast<std::size_t>(frames), rest);
        take.steps.resize(rest.size());
        const auto timeOf = [&](std::size_t frame) { return span.min + static_cast<double>(frame) / take.fps; };
        for (const auto &[index, properties] : m_placed) {
            const Model &model = m_models.all[index];
            take.steps[index] = onlySteps(properties);
            for (std::size_t frame = 0; frame < take.poses.size(); ++frame) {
                Model::Values values = model.rest;
                for (std::size_t property = 0; property < values.size(); ++property) {
                    for (const Layered &layered : properties[property])
                        values[property] = layered.over(values[property], timeOf(frame), property, model.order);
                }
                take.poses[frame][index] = model.placed(values);
            }
        }
        for (const auto &[channel, layers] : m_morphed) {
            std::vector<double> &percents = take.percents[channel];
            percents.assign(take.poses.size(), channel->properties.number("DeformPercent"));
            for (std::size_t frame = 0; frame < percents.size(); ++frame) {
                for (const Layered &layered : layers)
                    percents[frame] = layered.over({percents[frame], 0, 0}, timeOf(frame), 0, {}).x();
            }
        }
        return take;
    }

    /// The properties that change and are not played.
    QStringList unplayed;

private:
    using ByProperty = std::array<std::vector<Layered>, 3>;

    static bool onlySteps(const ByProperty &properties)
    {
        const auto steps = [](const Layered &layered) {
            return std::ranges::all_of(layered.value.curves,
                                       [](const AnimCurve *curve) { return !curve || curve->steps(); });
        };
        return std::ranges::all_of(
            properties, [&](const std::vector<Layered> &layers) { return std::ranges::all_of(layers, steps); });
    }

    void spend(qint64 poses)
    {
        m_spent += poses;
        if (m_spent > maxPoses)
            m_stack.record.fail(tooMany(maxPoses, "nodes and layers times frames"));
    }

    CurveNode curveNodeOf(const Object &node, std::string_view property, const Vector3 &rest)
    {
        const std::array<std::string, 3> parts{property.starts_with("Lcl") ? "d|X" : "d|" + std::string(property),
                                               "d|Y", "d|Z"};
        CurveNode made{rest};
        for (int axis = 0; axis < 3; ++axis)
            made.still[axis] = node.properties.number(parts[axis], rest[axis]);
        for (const auto &[curve, part] : node.sources) {
            if (curve->kind() != "AnimationCurve")
                continue;
            const AnimCurve &own = m_curves.try_emplace(curve, curve->record, m_objects).first->second;
            if (own.isEmpty())
                continue;
            made.curves[part.ends_with("|Y") ? 1 : part.ends_with("|Z") ? 2 : 0] = &own;
            m_keyed = {std::min(m_keyed.min, own.span().min), std::max(m_keyed.max, own.span().max)};
        }
        return made;
    }

    void addLayer(const Object &layer, bool isBase)
    {
        const Properties &own = layer.properties;
        Layered layered{
            .weight = {Vector3::Constant(own.number("Weight", 100))},
            .mode = isBase ? Layered::Mode::Replace
                           : static_cast<Layered::Mode>(std::clamp<std::int64_t>(own.integer("BlendMode"), 0, 2)),
            .composes = {false, own.integer("RotationAccumulationMode") == 0,
                         own.integer("ScaleAccumulationMode") == 0}};
        spend(std::ssize(layer.sources));
        for (const auto &[node, property] : layer.sources) {
            if (property == "Weight")
                layered.weight = curveNodeOf(*node, property, layered.weight.still);
        }
        for (const Object *node : layer.parts("AnimationCurveNode")) {
            spend(std::ssize(node->owners));
            for (const auto &[target, property] : node->owners)
                addProperty(*node, *target, property, layered);
        }
    }

    void addProperty(const Object &node, const Object &target, std::string_view property, Layered &layered)
    {
        const std::size_t place = std::ranges::find(placingProperties, property) - placingProperties.begin();
        if (const auto model = m_models.indices.find(&target);
            model != m_models.indices.end() && place < placingProperties.size()) {
            layered.value = curveNodeOf(node, property, m_models.all[model->second].rest[place]);
            m_layered += m_placed[model->second][place].empty() ? 0 : 1;
            m_placed[model->second][place].push_back(layered);
        } else if (property == "DeformPercent" && target.type() == "BlendShapeChannel") {
            layered.value = curveNodeOf(node, property, Vector3::Constant(target.properties.number(property)));
            ++m_layered;
            m_morphed[&target].push_back(layered);
        } else if (!property.empty() && target.kind() != "AnimationLayer" && target.kind() != "Geometry" &&
                   unplayed.size() < 5) {
            for (const Object *curve : node.parts("AnimationCurve")) {
                const std::vector<double> values = curve->record["KeyValueFloat"].numbers();
                if (std::ranges::adjacent_find(values, std::not_equal_to()) != values.end() &&
                    !unplayed.contains(quoted(property)))
                    unplayed << quoted(property);
            }
        }
    }

    const Object &m_stack;
    const Objects &m_objects;
    const Models &m_models;
    std::atomic<qint64> &m_spent;
    std::unordered_map<const Object *, AnimCurve> m_curves;
    Interval m_keyed{HUGE_VAL, -HUGE_VAL};
    /// By model, and by channel; the lowest layer first.
    std::map<int, ByProperty> m_placed;
    std::unordered_map<const Object *, std::vector<Layered>> m_morphed;
    /// What is worked out at each frame besides one pose.
    std::size_t m_layered = 0;
};

} // namespace

std::vector<Take> readTakes(const Objects &objects, const Models &models, WorkerPool &pool, Progress &progress,
                            Warnings &warnings)
{
    const std::vector<const Object *> stacks = objects.ofKind("AnimationStack");
    std::vector<Take> takes(stacks.size());
    std::vector<QStringList> unplayed(stacks.size());
    std::atomic<qint64> spent = 0;
    pool.runOrThrow(static_cast<int>(stacks.size()), [&](int at) {
        if (progress.isCancelled())
            throw Failure(cancelled());
        TakeReader reader(*stacks[at], objects, models, spent);
        takes[at] = reader.hasKeys() ? reader.sample() : Take();
        unplayed[at] = reader.unplayed;
    });
    for (std::size_t at = 0; at < stacks.size(); ++at) {
        if (!unplayed[at].isEmpty())
            addWarning(warnings, {.cause = "only transforms and blend shapes are played, and not the keys of " +
                                           unplayed[at].join(", "),
                                  .place = stacks[at]->name()});
    }
    std::erase_if(takes, [](const Take &take) { return take.poses.empty(); });
    return takes;
}

} // namespace marey::io::fbx
