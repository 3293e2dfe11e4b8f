#include "tests/model/motion/repair/Seeder.h"

#include "model/scene/Capture.h"

#include <ranges>

namespace marey::test {

using namespace scene;

namespace {

int flipsIn(const Scene &scene)
{
    const std::vector<eval::Finding> findings = checked(scene).findings;
    const auto flips = std::ranges::find(findings, Kind::Flip, &eval::Finding::kind);
    return flips == findings.end() ? 0 : flips->times;
}

Change freezing(FrameRange frames)
{
    return [=](std::vector<double> &samples) {
        std::fill_n(samples.begin() + frames.first, frames.count(), samples[frames.first - 1]);
    };
}

} // namespace

Seeder::Seeder(const Scene &scene)
    : m_scene(scene), m_figure(scene, catalog(), 0), m_feet{Footing(scene, 0), Footing(scene, 1)}
{}

const Node &Seeder::someJoint()
{
    const animation::HumanoidMap &body = m_figure.humanoid();
    const std::array points{body.spine,          body.arms[0].upper, body.arms[1].middle,
                            body.legs[0].middle, body.legs[1].upper, body.legs[1].end};
    return nodeAt(points[between(0, 5)]);
}

std::optional<Seeded> Seeder::seed(Kind kind)
{
    if (kind <= Kind::Floating)
        return seedFoot(kind);
    const int first = between(framesIn(0.1), count() - framesIn(0.8));
    const Node &joint = someJoint();
    const JointTracks &track = m_scene.clips().front()->tracks.at(jointKey(joint));
    const QString channel = track.channels().front();
    if (kind == Kind::Spike) {
        const double size = between(20, 60) * (between(0, 1) == 0 ? -1 : 1);
        return Seeded{changed(m_scene, jointKey(joint), channel, adding({first, first}, [=](int) { return size; })),
                      joint.name,
                      {first, first}};
    }
    const FrameRange frames{first, first + framesIn(kind == Kind::Frozen ? 0.1 : 0.7)};
    if (kind == Kind::Flip)
        return Seeded{changed(m_scene, jointKey(joint), channel, adding(frames, [](int) { return 360; })), joint.name,
                      frames, 300, flipsIn(m_scene)};
    if (kind == Kind::Jitter) {
        // A body's own movement hides more at a low rate.
        std::normal_distribution<double> normal(0, m_scene.timing().fps < 60 ? 6 : 2);
        return Seeded{
            changed(m_scene, jointKey(joint), "rotation", adding(frames, [&](int) { return normal(m_random); })),
            joint.name, frames};
    }
    if (kind == Kind::TPose)
        return Seeded{changed(m_scene, {}, "rotation", [&](auto &samples) { samples[first] = 0; }), {}, {first, first}};
    return Seeded{changed(m_scene, {}, {}, freezing(frames)), {}, frames};
}

Seeded Seeder::seedFaint(Kind kind)
{
    const Node &joint = someJoint();
    const QString key = jointKey(joint);
    const int width = kind == Kind::Spike ? between(1, 3) : framesIn(kind == Kind::Jitter ? 0.1 * between(5, 10) : 0.2);
    const int first = between(4, count() - width - 4);
    const FrameRange frames{first, first + width - 1};
    if (kind == Kind::Frozen)
        return {changed(m_scene, key, "rotation", freezing(frames)), joint.name, frames};
    if (kind == Kind::Jitter) {
        std::normal_distribution<double> normal;
        return {changed(m_scene, key, "rotation", adding(frames, [&](int) { return normal(m_random); })), joint.name,
                frames};
    }
    const JointTracks &track = m_scene.clips().front()->tracks.at(key);
    const double size = between(10, 25) * (between(0, 1) == 0 ? -1 : 1);
    const bool tapers = between(0, 1) == 0;
    const auto height = [&](int frame) { return tapers && frame != first + width / 2 ? size / 2 : size; };
    return {changed(m_scene, key, track.channels().front(), adding(frames, height)), joint.name, frames};
}

Seeded Seeder::seedBump(int width)
{
    const Node &joint = someJoint();
    const int first = between(4, count() - width - 4);
    const FrameRange frames{first, first + width - 1};
    // For each channel, a random mix of the three slowest waves that start and end at zero.
    const QStringList channels = m_scene.clips().front()->tracks.at(jointKey(joint)).channels().filter("rotation");
    std::normal_distribution<double> normal;
    Eigen::MatrixXd bump = Eigen::MatrixXd::Zero(channels.size(), width);
    for (int channel = 0; channel < channels.size(); ++channel) {
        for (int wave = 1; wave <= 3; ++wave) {
            const double share = normal(m_random) / (wave * wave);
            for (int at = 0; at < width; ++at)
                bump(channel, at) += share * std::sin(std::numbers::pi * wave * (at + 1) / (width + 1));
        }
    }
    bump *= between(10, 40) / bump.colwise().norm().maxCoeff();
    Scene scene = m_scene;
    for (int channel = 0; channel < channels.size(); ++channel)
        scene = changed(scene, jointKey(joint), channels[channel],
                        adding(frames, [&](int frame) { return bump(channel, frame - first); }));
    return {scene, joint.name, frames};
}

std::optional<Seeded> Seeder::seedFoot(Kind kind)
{
    const int side = between(0, 1);
    const int reach = framesIn(0.15);
    std::vector<int> planted;
    for (int frame = reach; frame + reach + 1 < count(); ++frame) {
        const auto isPlanted = [&](int at) {
            return m_feet[side].slowest[at] < 0.2 && std::abs(m_feet[side].lowest[at]) < 0.05;
        };
        if (std::ranges::all_of(std::views::iota(frame - reach, frame + reach), isPlanted))
            planted.push_back(frame);
    }
    if (planted.empty())
        return std::nullopt;
    const int middle = planted[between(0, static_cast<int>(planted.size()) - 1)];
    const FrameRange frames{middle - reach, middle + reach};
    const auto amount = [&](int frame) {
        if (kind == Kind::Slide)
            return 0.12 * std::clamp((frame - frames.first) / (2.0 * reach), 0.0, 1.0);
        return (kind == Kind::Floating ? 0.1 : -0.1) *
               std::clamp(4 - std::abs(frame - middle) / (1.0 * reach), 0.0, 1.0);
    };
    const bool isZUp = catalog().kindOf(m_scene.node(0)).get<QString>(m_scene.node(0), "up") == "z";
    const QString channel = kind == Kind::Slide ? "translation.x" : isZUp ? "translation.z" : "translation.y";
    return Seeded{changed(m_scene, jointKey(nodeAt(0)), channel, adding({0, count()}, amount)),
                  nodeAt(m_figure.humanoid().legs[side].end).name, frames, 45};
}

bool isFound(Kind kind, const Seeded &seeded, int slack)
{
    return std::ranges::any_of(checked(seeded.scene).findings, [&](const eval::Finding &finding) {
        // A take's own flips are in the same finding.
        if (kind == Kind::Flip && finding.times > 1)
            return finding.kind == kind && finding.times > seeded.ownFlips;
        const bool isExact = kind == Kind::Spike || kind >= Kind::Flip;
        const int shared =
            std::min(finding.frames.last, seeded.frames.last) - std::max(finding.frames.first, seeded.frames.first) + 1;
        const int off = std::max(std::abs(finding.frames.first - seeded.frames.first),
                                 std::abs(finding.frames.last - seeded.frames.last));
        return finding.kind == kind && (seeded.joint.isEmpty() || finding.jointName == seeded.joint) &&
               finding.size >= seeded.leastSize && (isExact ? off <= slack : 2 * shared >= seeded.frames.count());
    });
}

} // namespace marey::test
