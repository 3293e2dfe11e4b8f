#include "model/edit/Characters.h"
#include "model/edit/Prepare.h"
#include "model/eval/Figure.h"
#include "model/motion/Recognise.h"
#include "model/scene/ContactSpans.h"
#include "model/scene/Rescale.h"

#include <algorithm>

// A joint's new world matrix is M * W * C, where W is its twin's, M flips the character's X, and C flips the joint's
// own axes. Any C gives the exact reflection; the one is chosen under which the two sides' bones are most alike, so
// that a symmetric skeleton stays as it is. Where a joint's C is its parent's, its channels only change sign.

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using motion::noPoint;

namespace {

/// A reflection along the axes: the signs on its matrix's diagonal.
using Flip = Vector3;

std::array<Flip, 4> allFlips()
{
    return {{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-1, -1, -1}}};
}

/// How a joint is made from its twin.
struct Reflection {
    /// Of the parent's axes, of its own, and of its axis frame.
    Flip outer;
    Flip own;
    Flip rings;

    bool onlyChangesSigns() const { return outer == own; }

    double signOf(const Node &twin, const NodeKind &kind, const QString &property, int axis) const
    {
        if (property == u"translation")
            return outer[axis];
        if (property == u"tip")
            return own[axis];
        if (property == u"rotation")
            return -rings[axis];
        if (property == u"axis")
            return kind.get<QString>(twin, "joint") == u"prismatic" ? own[axis] : -own[axis];
        return 1;
    }
};

class Mirror
{
public:
    Mirror(const Scene &scene, const Catalog &catalog, int character)
        : m_scene(scene),
          m_kind(catalog.kind("joint")),
          m_figure(scene, catalog, character),
          m_twins(motion::findTwins(m_figure.skeleton(), m_figure.body())),
          m_flips(m_twins.size())
    {
        for (const Strip &strip : scene.node(character).strips) {
            if (const ClipPtr clip = scene.clip(strip.clip))
                m_clips[clip->id] = *clip;
        }
    }

    Scene apply()
    {
        Scene result = m_scene;
        for (int point = 0; point < std::ssize(m_twins); ++point) {
            const int twin = m_twins[point];
            if (twin == noPoint || m_figure.skeleton()[point].isTip)
                continue;
            const int parent = m_figure.skeleton()[point].parent;
            const Flip outer = parent == noPoint ? allFlips()[0] : m_flips[parent];
            m_flips[point] = twin < point ? m_flips[twin] : chooseFlip(point, outer);
            const Reflection reflection{outer, m_flips[point], chooseRings(point, outer)};
            result = result.withNode(mirroredJoint(point, reflection));
            for (auto &[id, clip] : m_clips)
                mirrorTrack(clip, point, reflection);
        }
        for (auto &[id, clip] : m_clips)
            result = result.withClip(std::move(clip));
        return result;
    }

private:
    const Node &node(int point) const { return m_scene.node(m_figure.nodeOf(point)); }
    Vector3 vector(int point, const char *key) const { return toVector(m_kind.get<Vec3>(node(point), key)); }
    Matrix3 frame(int point) const { return fromAngles(vector(point, "frame")).toRotationMatrix(); }
    eval::CapturedJoint capture(int point) const { return {m_scene, m_kind, m_figure.nodeOf(point)}; }

    /// Whether any rotation can be written into its samples.
    bool turnsFreely(int point) const
    {
        const eval::CapturedJoint joint = capture(point);
        const auto hasAll = [](const auto &take) { return take.angles[0] && take.angles[1] && take.angles[2]; };
        const auto isTurn = [](const auto &curve) { return curve.first.startsWith(u"rotation"); };
        return !joint.takes().empty() && joint.takes().size() >= m_clips.size() &&
               std::ranges::all_of(joint.takes(), hasAll) && std::ranges::none_of(node(point).curves, isTurn);
    }

    /// How far the bones that start at the joint are from their twins under this flip, as a share of their size.
    double misfit(int point, const Flip &flip) const
    {
        const motion::Skeleton &skeleton = m_figure.skeleton();
        double error = 0;
        double size = 1e-18;
        std::vector<int> here{point};
        for (int child = point + 1; child < std::ssize(skeleton) && skeleton[child].parent >= point; ++child) {
            if (m_twins[child] == noPoint || std::ranges::count(here, skeleton[child].parent) == 0)
                continue;
            const char *key = skeleton[child].isTip ? "tip" : "translation";
            const Vector3 own = vector(child, key);
            const Vector3 twin = vector(m_twins[child], key);
            error += (own - flip.cwiseProduct(twin)).squaredNorm();
            size += (own.squaredNorm() + twin.squaredNorm()) / 2;
            if (own.isZero(1e-9) && twin.isZero(1e-9))
                here.push_back(child);
        }
        return std::sqrt(error / size);
    }

    Matrix3 meanTurn(int point) const
    {
        const eval::CapturedJoint joint = capture(point);
        const eval::CapturedJoint::Take &take = joint.takes().front();
        constexpr int count = 8;
        Matrix3 sum = Matrix3::Zero();
        for (int at = 0; at < count; ++at)
            sum += joint.rotation(take, take.clip->frameCount * (2 * at + 1) / (2 * count)).toRotationMatrix();
        return frame(point) * sum * frame(point).transpose() / count;
    }

    Flip chooseFlip(int point, const Flip &outer) const
    {
        if (misfit(point, outer) < 0.7 || !turnsFreely(point) || !turnsFreely(m_twins[point]))
            return outer;
        // Two flips fit a lone bone, half a twist apart. The right one gives turns like those that the joint has.
        const Matrix3 agreement = meanTurn(point).transpose() * outer.asDiagonal() * meanTurn(m_twins[point]);
        return std::ranges::min(allFlips(), {}, [&](const Flip &flip) {
            return misfit(point, flip) - 0.1 * agreement.diagonal().dot(flip);
        });
    }

    /// The flip under which the twin's axis frame is most like the joint's.
    Flip chooseRings(int point, const Flip &outer) const
    {
        const Matrix3 agreement = frame(point).transpose() * outer.asDiagonal() * frame(m_twins[point]);
        return std::ranges::max(allFlips(), {}, [&](const Flip &flip) { return agreement.diagonal().dot(flip); });
    }

    Matrix3 mirroredFrame(int point, const Reflection &reflection) const
    {
        return reflection.outer.asDiagonal() * frame(m_twins[point]) * reflection.rings.asDiagonal();
    }

    double signOf(int point, const Reflection &reflection, const QString &name) const
    {
        const ChannelSpec *channel = m_kind.channel(name);
        return channel ? reflection.signOf(node(m_twins[point]), m_kind, m_kind.propertyOf(*channel).key,
                                           channel->component)
                       : 1;
    }

    Value mirroredValue(int point, const Reflection &reflection, const PropertySpec &spec) const
    {
        const Node &twin = node(m_twins[point]);
        const bool keepsItsRest =
            !reflection.onlyChangesSigns() && (spec.key == u"rotation" || spec.group == u"Limits");
        if (keepsItsRest || QStringList{"bind", "part", "color", "visible", "radius"}.contains(spec.key))
            return node(point).value(spec);
        if (spec.key == u"frame") {
            const Matrix3 axes = mirroredFrame(point, reflection);
            return axes.isApprox(frame(point), 1e-12) ? node(point).value(spec)
                                                      : toValue(toAngles(Quaternion(axes), {}, vector(point, "frame")));
        }
        if (spec.key.startsWith(u"limits.")) {
            const QString of = spec.key.section('.', 1);
            return scaled(twin.value(spec), spec.type, of == u"twist" ? -1 : signOf(point, reflection, of));
        }
        Value value = twin.value(spec);
        for (int axis = 0; axis < componentCount(spec.type); ++axis) {
            const double sign = reflection.signOf(twin, m_kind, spec.key, axis);
            value = withComponent(value, axis, sign * component(value, axis) + 0.0);
        }
        return value;
    }

    Node mirroredJoint(int point, const Reflection &reflection) const
    {
        Node joint = node(point);
        for (const PropertySpec &spec : m_kind.properties()) {
            const Value value = mirroredValue(point, reflection, spec);
            if (value == joint.value(spec))
                continue;
            if (value == spec.defaultValue)
                joint.values.erase(spec.key);
            else
                joint.values[spec.key] = value;
        }
        const auto isLook = [](const auto &curve) {
            return curve.first.startsWith(u"color") || curve.first == u"radius";
        };
        std::erase_if(joint.curves, std::not_fn(isLook));
        for (const auto &curve : node(m_twins[point]).curves) {
            if (!isLook(curve))
                joint.curves[curve.first] = scaled(*curve.second, signOf(point, reflection, curve.first));
        }
        return joint;
    }

    void mirrorTrack(Clip &clip, int point, const Reflection &reflection) const
    {
        const QString key = jointKey(node(point));
        const ClipPtr old = m_scene.clip(clip.id);
        const auto source = old->tracks.find(jointKey(node(m_twins[point])));
        clip.tracks.erase(key);
        if (key.isEmpty() || source == old->tracks.end())
            return;
        Track &track = clip.tracks[key];
        for (const auto &[channel, samples] : source->second)
            track[channel] = scaled(samples, signOf(point, reflection, channel));
        if (!reflection.onlyChangesSigns())
            addHalfTurn(track, point, reflection);
    }

    /// Turns the samples by what is left between the parent's flip and the joint's own.
    void addHalfTurn(Track &track, int point, const Reflection &reflection) const
    {
        const Matrix3 axes = mirroredFrame(point, reflection);
        const Quaternion turn(
            Matrix3(axes.transpose() * reflection.outer.cwiseProduct(reflection.own).asDiagonal() * axes));
        const RotationOrder order = RotationOrder::fromName(m_kind.get<QString>(node(m_twins[point]), "order"));
        const auto channel = [&](int axis) -> Samples & { return track[m_kind.channels()[rotationSlot + axis].name]; };
        std::array<std::vector<double>, 3> angles{*channel(0), *channel(1), *channel(2)};
        Vector3 degrees = Vector3::Zero();
        for (std::size_t at = 0; at < angles[0].size(); ++at) {
            degrees = toAngles(fromAngles({angles[0][at], angles[1][at], angles[2][at]}, order) * turn, order, degrees);
            for (int axis = 0; axis < 3; ++axis)
                angles[axis][at] = degrees[axis];
        }
        for (int axis = 0; axis < 3; ++axis)
            channel(axis) = std::move(angles[axis]);
    }

    const Scene &m_scene;
    const NodeKind &m_kind;
    eval::Figure m_figure;
    std::vector<int> m_twins;
    /// By point, once chosen.
    std::vector<Flip> m_flips;
    std::map<ClipId, Clip> m_clips;
};

} // namespace

Result<Scene> mirrorMotion(const Scene &scene, const Catalog &catalog, const NodeId &id)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    Scene own = scene;
    unshareClips(own, *index);
    Node character = own.node(*index);
    character.contacts = mirrored(character.contacts);
    own = own.withNode(std::move(character));
    return Mirror(own, catalog, *index).apply();
}

} // namespace marey::edit
