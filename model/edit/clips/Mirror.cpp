#include "model/animation/Contact.h"
#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/MirrorPoses.h"
#include "model/edit/clips/Prepare.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/characters/CapturedJoint.h"
#include "model/humanoid/Recognise.h"
#include "model/scene/Rescale.h"

#include <algorithm>

// A joint's new world matrix is M * W * C, where W is its twin's, M flips the character's X, and C flips the joint's
// own axes. Any C gives the exact reflection; the one is chosen under which the two sides' bones are most alike, so
// that a symmetric skeleton stays as it is. Where a joint's C is its parent's, its channels only change sign.

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using animation::noBone;

namespace {

/// A reflection along the axes: the signs on its matrix's diagonal.
using Signs = Vector3;

std::array<Signs, 4> allFlips()
{
    return {{{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-1, -1, -1}}};
}

/// How a joint is made from its twin.
struct Reflection {
    /// Of the parent's axes, of its own, and of its axis frame.
    Signs outer;
    Signs own;
    Signs rings;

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
    Mirror(const Scene &scene, const eval::Context &context, int character)
        : m_scene(scene),
          m_kind(context.catalog().kind("joint")),
          m_binding(scene, context, character),
          m_twins(animation::findTwins(m_binding.skeleton(), m_binding.humanoid())),
          m_flips(m_twins.size())
    {
        for (const ClipPtr &clip : libraryOf(scene, character)) {
            m_clips[clip->id] = *clip;
            m_clips[clip->id].contacts = mirrored(clip->contacts);
        }
    }

    Result<Scene> apply(const eval::Context &context, int character)
    {
        Scene result = m_scene;
        // By bone: the half turn that is left between its parent's flip and its own.
        std::map<int, Quaternion> halfTurns;
        for (int bone = 0; bone < std::ssize(m_twins); ++bone) {
            const int twin = m_twins[bone];
            if (twin == noBone || m_binding.skeleton()[bone].isTip())
                continue;
            const int parent = m_binding.skeleton()[bone].parent;
            const Signs outer = parent == noBone ? allFlips()[0] : m_flips[parent];
            m_flips[bone] = twin < bone ? m_flips[twin] : chooseFlip(bone, outer);
            const Reflection reflection{outer, m_flips[bone], chooseRings(bone, outer)};
            result = result.withNode(mirroredJoint(bone, reflection));
            for (auto &[id, clip] : m_clips)
                mirrorTrack(clip, bone, reflection);
            if (!reflection.onlyChangesSigns())
                halfTurns[bone] = Quaternion(Matrix3(outer.cwiseProduct(reflection.own).asDiagonal()));
        }
        const eval::Binding mirror(result, context, character);
        for (auto &[id, clip] : m_clips) {
            if (!halfTurns.empty()) {
                Result<animation::Motion> motion = mirror.motionOf({{}, clip});
                if (!motion)
                    return motion.error();
                for (const auto &[bone, turn] : halfTurns) {
                    for (Quaternion &rotation : motion->rotations[bone].byFrame())
                        rotation *= turn;
                }
                clip = writeMotion(mirror.skeleton(), *motion, clip);
            }
            result = result.withClip(std::move(clip));
        }
        return result;
    }

private:
    const Node &node(int bone) const { return m_scene.node(m_binding.nodeOf(bone)); }
    Vector3 vector(int bone, const char *key) const { return toVector(m_kind.get<Vec3>(node(bone), key)); }
    Matrix3 frame(int bone) const { return fromAngles(vector(bone, "frame")).toRotationMatrix(); }
    eval::CapturedJoint capture(int bone) const { return {m_scene, m_kind, m_binding.nodeOf(bone)}; }

    /// Whether any rotation can be written into its samples.
    bool turnsFreely(int bone) const
    {
        const eval::CapturedJoint joint = capture(bone);
        const auto hasAll = [](const eval::CapturedJoint::Take &take) {
            return take.samples(rotationSlot) && take.samples(rotationSlot + 1) && take.samples(rotationSlot + 2);
        };
        const auto isTurn = [](const auto &curve) { return curve.first.startsWith(u"rotation"); };
        return !joint.takes().empty() && std::ranges::all_of(joint.takes(), hasAll) &&
               std::ranges::none_of(node(bone).curves, isTurn);
    }

    /// How far the bones that start at the joint are from their twins under this flip, as a share of their size.
    double misfit(int bone, const Signs &flip) const
    {
        const animation::Skeleton &skeleton = m_binding.skeleton();
        double error = 0;
        double size = 1e-18;
        std::vector<int> here{bone};
        for (int child = bone + 1; child < std::ssize(skeleton) && skeleton[child].parent >= bone; ++child) {
            if (m_twins[child] == noBone || std::ranges::count(here, skeleton[child].parent) == 0)
                continue;
            const char *key = skeleton[child].isTip() ? "tip" : "translation";
            const Vector3 own = vector(child, key);
            const Vector3 twin = vector(m_twins[child], key);
            error += (own - flip.cwiseProduct(twin)).squaredNorm();
            size += (own.squaredNorm() + twin.squaredNorm()) / 2;
            if (own.isZero(1e-9) && twin.isZero(1e-9))
                here.push_back(child);
        }
        return std::sqrt(error / size);
    }

    Matrix3 meanTurn(int bone) const
    {
        const eval::CapturedJoint joint = capture(bone);
        const eval::CapturedJoint::Take &take = joint.takes().front();
        constexpr int count = 8;
        Matrix3 sum = Matrix3::Zero();
        for (int at = 0; at < count; ++at) {
            const int sample = take.clip->frameCount * (2 * at + 1) / (2 * count);
            sum += fromAngles(joint.angles(take, sample), m_binding.skeleton()[bone].axes.order).toRotationMatrix();
        }
        return frame(bone) * sum * frame(bone).transpose() / count;
    }

    Signs chooseFlip(int bone, const Signs &outer) const
    {
        if (misfit(bone, outer) < 0.7 || !turnsFreely(bone) || !turnsFreely(m_twins[bone]))
            return outer;
        // Two flips fit a lone bone, half a twist apart. The right one gives turns like those that the joint has.
        const Matrix3 agreement = meanTurn(bone).transpose() * outer.asDiagonal() * meanTurn(m_twins[bone]);
        return std::ranges::min(allFlips(), {}, [&](const Signs &flip) {
            return misfit(bone, flip) - 0.1 * agreement.diagonal().dot(flip);
        });
    }

    /// The flip under which the twin's axis frame is most like the joint's.
    Signs chooseRings(int bone, const Signs &outer) const
    {
        const Matrix3 agreement = frame(bone).transpose() * outer.asDiagonal() * frame(m_twins[bone]);
        return std::ranges::max(allFlips(), {}, [&](const Signs &flip) { return agreement.diagonal().dot(flip); });
    }

    Matrix3 mirroredFrame(int bone, const Reflection &reflection) const
    {
        return reflection.outer.asDiagonal() * frame(m_twins[bone]) * reflection.rings.asDiagonal();
    }

    double signOf(int bone, const Reflection &reflection, const QString &name) const
    {
        const ChannelSpec *channel = m_kind.channel(name);
        return channel
                   ? reflection.signOf(node(m_twins[bone]), m_kind, m_kind.propertyOf(*channel).key, channel->component)
                   : 1;
    }

    Value mirroredValue(int bone, const Reflection &reflection, const PropertySpec &spec) const
    {
        const Node &twin = node(m_twins[bone]);
        const bool keepsItsRest =
            !reflection.onlyChangesSigns() && (spec.key == u"rotation" || spec.group == u"Limits");
        if (keepsItsRest || QStringList{"bind", "part", "color", "visible", "pickable", "radius"}.contains(spec.key))
            return node(bone).value(spec);
        if (spec.key == u"frame") {
            const Matrix3 axes = mirroredFrame(bone, reflection);
            return axes.isApprox(frame(bone), 1e-12) ? node(bone).value(spec)
                                                     : toValue(toAngles(Quaternion(axes), {}, vector(bone, "frame")));
        }
        if (spec.key.startsWith(u"limits.")) {
            const QString of = spec.key.section('.', 1);
            return scaled(twin.value(spec), spec.type, of == u"twist" ? -1 : signOf(bone, reflection, of));
        }
        Value value = twin.value(spec);
        for (int axis = 0; axis < componentCount(spec.type); ++axis) {
            const double sign = reflection.signOf(twin, m_kind, spec.key, axis);
            value = withComponent(value, axis, sign * component(value, axis) + 0.0);
        }
        return value;
    }

    Node mirroredJoint(int bone, const Reflection &reflection) const
    {
        Node joint = node(bone);
        for (const PropertySpec &spec : m_kind.properties()) {
            // Of a node between joints, only the transform is mirrored.
            if (!isJoint(joint) && !QStringList{"translation", "rotation", "scale", "order"}.contains(spec.key))
                continue;
            const Value value = mirroredValue(bone, reflection, spec);
            if (value == joint.value(spec))
                continue;
            if (value == spec.defaultValue)
                joint.values.erase(spec.key);
            else
                joint.values[spec.key] = value;
        }
        const auto isLook = [&](const auto &curve) {
            const ChannelSpec *channel = m_kind.channel(curve.first);
            return isJoint(joint) ? curve.first.startsWith(u"color") || curve.first == u"radius"
                                  : !channel || channel->slot >= scaleSlot + 3;
        };
        std::erase_if(joint.curves, std::not_fn(isLook));
        for (const auto &curve : node(m_twins[bone]).curves) {
            if (!isLook(curve))
                joint.curves[curve.first] = scaled(*curve.second, signOf(bone, reflection, curve.first));
        }
        return joint;
    }

    void mirrorTrack(Clip &clip, int bone, const Reflection &reflection) const
    {
        const QString key = jointKey(node(bone));
        const ClipPtr old = m_scene.clip(clip.id);
        const auto source = old->tracks.find(jointKey(node(m_twins[bone])));
        clip.tracks.erase(key);
        if (key.isEmpty() || source == old->tracks.end())
            return;
        JointTracks &track = clip.tracks[key] = source->second;
        for (const QString &channel : track.channels()) {
            const animation::TrackPlace place(channel);
            track.byProperty[place.property].scale(place.component, signOf(bone, reflection, channel));
        }
    }

    const Scene &m_scene;
    const NodeKind &m_kind;
    eval::Binding m_binding;
    std::vector<int> m_twins;
    /// By bone, once chosen.
    std::vector<Signs> m_flips;
    std::map<ClipId, Clip> m_clips;
};

} // namespace

Result<Scene> mirrorMotion(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    Scene own = scene;
    unshareClips(own, *index);
    Node character = own.node(*index);
    character.contacts = mirrored(character.contacts);
    own = own.withNode(std::move(character));
    for (int below = *index; below < own.subtreeEnd(*index); ++below) {
        if (own.node(*index).origin && (own.node(below).origin.mesh() ||
                                        (own.node(below).origin.node() && own.node(below).origin.node()->bindPose)))
            return mirrorPoses(own, context, *index);
    }
    return Mirror(own, context, *index).apply(context, *index);
}

} // namespace marey::edit
