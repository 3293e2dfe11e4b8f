#include "model/io/fbx/write/Stacks.h"

#include "model/io/Failure.h"
#include "model/io/baking/Angles.h"
#include "model/io/fbx/Fbx.h"
#include "model/scene/Capture.h"

namespace marey::io::fbx {

using animation::Clip;
using animation::Track;

namespace {

class StackWriter
{
public:
    StackWriter(Sheet &sheet, const Clip &clip) : m_sheet(sheet), m_clip(clip)
    {
        const auto [stack, element] = sheet.add("AnimationStack", "AnimStack", clip.name);
        PropertyList list(element);
        list.time("LocalStart", 0);
        list.time("LocalStop", clip.length());
        list.time("ReferenceStart", 0);
        list.time("ReferenceStop", clip.length());
        list.number(takeRate, clip.fps, "U");
        m_layer = sheet.add("AnimationLayer", "AnimLayer", clip.name).id;
        sheet.connect(m_layer, stack);
        sheet.listTake(clip.name, clip.length());
    }

    /// Here and below, a null track leaves it at rest.
    void addVector(const WrittenNode &node, const Track *track, bool isScale)
    {
        Eigen::MatrixXd keys = (isScale ? node.scale : node.translation).replicate(1, track ? m_clip.frameCount : 1);
        for (int at = 0; track && at < keys.size(); ++at) {
            const int frame = at / 3;
            keys(at) = track->valueAt(at % 3, frame, m_clip.fps) * (isScale ? 1 / node.evenScale : node.length);
        }
        add(node.id, isScale ? "S" : "T", isScale ? "Lcl Scaling" : "Lcl Translation", keys, track);
    }

    void addRotation(const WrittenNode &node, const Track *track)
    {
        animation::Series<kinematics::Quaternion> turns(track ? m_clip.frameCount : 1,
                                                        kinematics::Quaternion::Identity());
        for (int frame = 0; track && frame < turns.size(); ++frame)
            turns.set(frame, node.rotation.conjugate() *
                                 track->rotationAt(frame, m_clip.fps, {}, kinematics::Vector3::Zero()));
        const std::vector<kinematics::Vector3> angles = baking::continuousAngles(turns, {});
        add(node.id, "R", "Lcl Rotation", Eigen::Map<const Eigen::MatrixXd>(angles[0].data(), 3, std::ssize(angles)),
            track);
    }

    void addWeight(Id channel, const Track *track, double rest)
    {
        Eigen::MatrixXd keys = Eigen::MatrixXd::Constant(1, track ? m_clip.frameCount : 1, rest);
        for (int frame = 0; track && frame < keys.size(); ++frame)
            keys(frame) = track->valueAt(0, frame, m_clip.fps);
        add(channel, "DeformPercent", "DeformPercent", 100 * keys, track);
    }

private:
    /// `keys` has a column for each frame, or one for all.
    void add(Id owner, const char *name, const char *property, const Eigen::MatrixXd &keys, const Track *track)
    {
        constexpr int constant = 0x2;
        constexpr int linear = 0x104;
        // Two weights of a third, in ten-thousandths.
        const auto thirds = std::bit_cast<float>(3333U << 16U | 3333U);
        requireInRange(keys.lpNorm<Eigen::Infinity>());
        const bool changes = !(keys.colwise() - keys.col(0)).isZero(1e-7);
        std::vector<qint64> times;
        for (int frame = 0; frame < m_clip.frameCount; frame += changes ? 1 : std::max(m_clip.frameCount - 1, 1))
            times.push_back(ticksOf(frame / m_clip.fps));

        const auto [node, element] = m_sheet.add("AnimationCurveNode", "AnimCurveNode", name);
        m_sheet.connect(node, m_layer);
        m_sheet.connect(node, owner, property);
        PropertyList list(element);
        for (int row = 0; row < keys.rows(); ++row) {
            const char *part = keys.rows() == 1 ? "d|DeformPercent" : std::array{"d|X", "d|Y", "d|Z"}[row];
            list.number(part, keys(row, 0), "A");
            std::vector<float> values(times.size());
            for (int at = 0; at < std::ssize(values); ++at)
                values[at] = static_cast<float>(keys(row, changes ? at : 0));
            const auto [id, curve] = m_sheet.add("AnimationCurve", "AnimCurve", {});
            curve.add("Default", keys(row, 0));
            curve.add("KeyVer", 4008);
            curve.add("KeyTime", times);
            curve.add("KeyValueFloat", values);
            curve.add("KeyAttrFlags",
                      std::vector{track && track->interpolation == animation::Interpolation::Step ? constant : linear});
            curve.add("KeyAttrDataFloat", std::vector{0.0F, 0.0F, thirds, 0.0F});
            curve.add("KeyAttrRefCount", std::vector{static_cast<int>(times.size())});
            m_sheet.connect(id, node, part);
        }
    }

    Sheet &m_sheet;
    const Clip &m_clip;
    Id m_layer;
};

const Track *trackIn(const Clip &clip, const QString &key, const QString &property)
{
    const animation::JointTracks *tracks = clip.tracksOf(key);
    return tracks ? tracks->find(property) : nullptr;
}

} // namespace

void addStacks(Sheet &sheet, const assets::Model &model, std::span<const WrittenNode> nodes, Progress &progress)
{
    std::map<QString, animation::JointTracks> moved;
    for (const Clip &clip : model.clips) {
        for (const auto &[key, tracks] : clip.tracks)
            moved[key].byProperty.insert(tracks.byProperty.begin(), tracks.byProperty.end());
    }
    // A clip in which nothing moves is still a take.
    if (const auto first = std::ranges::find_if(nodes, [](const WrittenNode &node) { return node.id != 0; });
        moved.empty() && first != nodes.end())
        moved[model.nodes[first - nodes.begin()].key].byProperty.try_emplace("translation");
    for (const Clip &clip : model.clips) {
        StackWriter writer(sheet, clip);
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const WrittenNode &node = nodes[index];
            const QString &key = model.nodes[index].key;
            if (progress.isCancelled())
                throw Failure(cancelled());
            if (node.id != 0 && moved[key].find("translation"))
                writer.addVector(node, trackIn(clip, key, "translation"), false);
            if (node.id != 0 && moved[key].find("rotation"))
                writer.addRotation(node, trackIn(clip, key, "rotation"));
            if (node.id != 0 && moved[key].find("scale"))
                writer.addVector(node, trackIn(clip, key, "scale"), true);
            for (int morph = 0; morph < std::ssize(node.channels); ++morph) {
                if (const QString property = scene::morphKey(model.nodes[index].mesh->morphNames[morph]);
                    moved[key].find(property) || node.weights[morph] != 0)
                    writer.addWeight(node.channels[morph], trackIn(clip, key, property), node.weights[morph]);
            }
        }
    }
}

} // namespace marey::io::fbx
