#include "model/io/gltf/read/Animations.h"

#include "model/io/UniqueNames.h"
#include "model/io/gltf/read/Accessors.h"
#include "model/scene/NodeKind.h"

namespace marey::io::gltf {

using animation::Clip;
using animation::Interpolation;
using animation::Samples;
using animation::Track;

namespace {

constexpr double defaultRate = 30;
/// Even keys that are further apart, or closer, are an animator's and not a sampler's.
constexpr Interval sampledRates{9.99, 1000};

/// Seconds by which single precision may have moved a time.
double slackAt(double time)
{
    return 2e-6 * (1 + std::abs(time));
}

double rateOf(const std::vector<double> &times)
{
    if (times.size() < 2)
        return defaultRate;
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    for (std::size_t at = 0; at < times.size(); ++at) {
        if (std::abs(times[at] - times.front() - step * static_cast<double>(at)) > 0.02 * step)
            return defaultRate;
    }
    const double rate = 1 / step;
    if (!sampledRates.contains(rate))
        return defaultRate;
    return std::abs(rate - std::round(rate)) < 3e-4 * rate ? std::round(rate) : std::round(rate * 1e3) / 1e3;
}

bool isOnEveryFrame(const std::vector<double> &times, const Clip &clip)
{
    for (int frame = 0; frame < std::ssize(times); ++frame) {
        if (std::abs(times[frame] - frame / clip.fps) > slackAt(times[frame]))
            return false;
    }
    return std::ssize(times) == clip.frameCount;
}

Interpolation interpolationOf(const Field &given)
{
    if (!given || given.json() == "LINEAR")
        return Interpolation::Linear;
    if (given.json() != "STEP" && given.json() != "CUBICSPLINE")
        given.failWanting("LINEAR, STEP or CUBICSPLINE");
    return given.json() == "STEP" ? Interpolation::Step : Interpolation::Cubic;
}

/// Sets a component from a row of `keys`, which has three columns for a cubic key: its slope in, value and slope out.
void setComponent(Track &track, int component, const Eigen::Ref<const Eigen::MatrixXf> &keys, Eigen::Index row)
{
    const int step = track.interpolation == Interpolation::Cubic ? 3 : 1;
    const auto every = [&](int first) {
        std::vector<double> numbers(keys.cols() / step);
        for (Eigen::Index key = 0; key < std::ssize(numbers); ++key)
            numbers[key] = keys(row, key * step + first);
        return Samples(std::move(numbers));
    };
    track.values[component] = every(step / 2);
    if (step == 3) {
        track.slopesIn[component] = every(0);
        track.slopesOut[component] = every(2);
    }
}

class ClipReader
{
public:
    ClipReader(const assets::Model &model, Warnings &warnings)
        : m_model(model), m_document{model.package}, m_accessors(m_document), m_warnings(warnings)
    {}

    const Document &document() const { return m_document; }

    Clip read(const Field &given, const QString &name)
    {
        Clip clip{ClipId(name), name, defaultRate};
        const std::vector<Field> samplers = given["samplers"].itemsIfAny();
        double end = 0;
        Samples densest;
        for (const Field &sampler : samplers) {
            const Samples &times = timesOf(sampler["input"]);
            end = std::max(end, times->back());
            densest = densest && densest->size() >= times->size() ? densest : times;
        }
        clip.fps = densest ? rateOf(*densest) : defaultRate;
        if (end * clip.fps >= maxFrames - 1)
            given.fail(tooMany(maxFrames, "frames"));
        clip.frameCount = static_cast<int>(std::ceil(end * clip.fps - 0.02)) + 1;

        bool isAllPlayed = true;
        for (const Field &channel : given["channels"].itemsIfAny()) {
            const int index = channel["sampler"].integer(0, std::numeric_limits<int>::max());
            if (index >= std::ssize(samplers))
                channel["sampler"].fail(
                    QString("points to sampler %1, but there are only %2").arg(index).arg(samplers.size()));
            isAllPlayed = addTracks(clip, channel["target"], samplers[index]) && isAllPlayed;
        }
        if (!isAllPlayed)
            addWarning(m_warnings,
                       given.message("only its channels of translation, rotation, scale and morph weights are played"));
        return clip;
    }

private:
    const Samples &timesOf(const Field &input)
    {
        Samples &known = m_times[m_document.indexIn(QStringLiteral("accessors"), input)];
        if (known)
            return known;
        const Eigen::MatrixXf given = m_accessors.finite(input, {1}, maxFrames);
        if (given.size() == 0 || !std::ranges::is_sorted(given.reshaped()))
            input.fail("there must be a key, and no time may be earlier than the one before");
        std::vector<double> times(given.data(), given.data() + given.size());
        // Two keys at one time are a jump.
        for (std::size_t at = 1; at < times.size(); ++at)
            times[at] = std::max(times[at], std::nextafter(times[at - 1], std::numeric_limits<double>::max()));
        return known = std::move(times);
    }

    /// False for a target that Marey does not play.
    bool addTracks(Clip &clip, const Field &target, const Field &sampler)
    {
        const QString path = target["path"].text();
        const bool turns = path == u"rotation";
        const bool morphs = path == u"weights";
        if (!target["node"] || !(turns || morphs || path == u"translation" || path == u"scale"))
            return false;
        const assets::Model::Node &node = m_model.nodes[m_document.indexIn(QStringLiteral("nodes"), target["node"])];
        const QStringList names = morphs && node.mesh ? node.mesh->morphNames : QStringList();
        if (morphs && names.isEmpty())
            return true;

        const Samples &times = timesOf(sampler["input"]);
        Track track{.type = morphs  ? Track::Type::Scalar
                            : turns ? Track::Type::Quaternion
                                    : Track::Type::Vector,
                    .times = isOnEveryFrame(*times, clip) ? Samples() : times,
                    .interpolation = interpolationOf(sampler["interpolation"])};
        const Field output = sampler["output"];
        Eigen::MatrixXf keys = m_accessors.finite(output, {morphs ? 1 : turns ? 4 : 3}, maxSamples);
        const Eigen::Index columns = std::ssize(*times) * (track.interpolation == Interpolation::Cubic ? 3 : 1);
        if (const Eigen::Index wanted = columns * (morphs ? names.size() : 1); keys.cols() != wanted)
            output.fail(
                QString("has %1 elements, but its %2 times need %3").arg(keys.cols()).arg(times->size()).arg(wanted));
        m_samples += keys.size();
        if (m_samples > maxSamples)
            output.fail(tooMany(maxSamples, "samples"));
        for (Eigen::Index key = columns > std::ssize(*times) ? 1 : 0; turns && key < columns;
             key += columns / std::ssize(*times)) {
            if (keys.col(key).isZero(0))
                keys(3, key) = 1;
        }

        std::map<QString, Track> &tracks = clip.tracks[node.key].byProperty;
        for (int morph = 0; morph < names.size(); ++morph) {
            setComponent(track, 0, Eigen::Map<Eigen::MatrixXf>(keys.data(), names.size(), columns), morph);
            tracks[scene::morphKey(names[morph])] = track;
        }
        for (int component = 0; !morphs && component < keys.rows(); ++component)
            setComponent(track, component, keys, component);
        if (!morphs)
            tracks[path] = std::move(track);
        return true;
    }

    const assets::Model &m_model;
    Document m_document;
    Accessors m_accessors;
    Warnings &m_warnings;
    /// By accessor.
    std::map<int, Samples> m_times;
    qint64 m_samples = 0;
};

bool staysAt(const Track &track, const Eigen::VectorXd &place)
{
    const auto holds = [&](double sign) {
        for (int component = 0; component < place.size(); ++component) {
            const auto isOther = [&](double value) {
                return std::abs(sign * value - place[component]) > 1e-6 * place.norm();
            };
            if (std::ranges::any_of(*track.values[component], isOther))
                return false;
        }
        return true;
    };
    return track.interpolation != Interpolation::Cubic &&
           (holds(1) || (track.type == Track::Type::Quaternion && holds(-1)));
}

bool staysAt(const animation::JointTracks &tracks, const Hierarchy::Placed &node)
{
    return std::ranges::all_of(tracks.byProperty, [&](const auto &entry) {
        const auto &[property, track] = entry;
        return property == u"rotation" ? staysAt(track, node.rotation.coeffs())
                                       : track.type == Track::Type::Vector &&
                                             staysAt(track, property == u"scale" ? node.scale : node.translation);
    });
}

} // namespace

std::vector<Clip> readClips(const assets::Model &model, const Hierarchy &hierarchy, Warnings &warnings)
{
    ClipReader reader(model, warnings);
    const Document &document = reader.document();
    QStringList names;
    for (const QJsonObject &animation : document["animations"]) {
        const QString name = animation[u"name"].toString();
        names << (name.trimmed().isEmpty() ? QString("animation %1").arg(names.size() + 1) : name);
    }
    std::vector<Clip> clips;
    for (const QString &name : uniqueNames(names, '-'))
        clips.push_back(reader.read(document.item("animations", static_cast<int>(clips.size())), name));

    // Exporters key an armature's own node, and others that never move.
    QHash<QString, int> idle;
    for (int index = 0; index < std::ssize(model.nodes); ++index)
        idle[model.nodes[index].key] = index;
    for (const QJsonObject &skin : document["skins"]) {
        for (const QJsonValue joint : skin[u"joints"].toArray())
            idle.remove(model.nodes[joint.toInt()].key);
    }
    for (const Clip &clip : clips) {
        for (const auto &[key, tracks] : clip.tracks) {
            if (idle.contains(key) && !staysAt(tracks, hierarchy.nodes[idle[key]]))
                idle.remove(key);
        }
    }
    for (Clip &clip : clips)
        std::erase_if(clip.tracks, [&](const auto &entry) { return idle.contains(entry.first); });
    return clips;
}

} // namespace marey::io::gltf
