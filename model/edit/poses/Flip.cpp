#include "model/edit/poses/Flip.h"

#include "model/eval/characters/Binding.h"
#include "model/humanoid/PoseMirror.h"
#include "model/scene/Capture.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// A joint with no keys is posed by its still values, which a Binding would take for its rest.
Scene withJointsAtRest(const eval::CompiledScene &compiled, int body)
{
    Scene scene = compiled.scene();
    for (const int joint : jointsOf(scene, body)) {
        Node node = scene.node(joint);
        node.values["rotation"] = toValue(Vector3(&restValues(compiled.node(joint))[rotationSlot]));
        scene = scene.withNode(std::move(node));
    }
    return scene;
}

/// One joint's numbers, by slot, from its twin's.
std::vector<double> mirroredNumbers(const animation::PoseMirror &mirror, const animation::Skeleton &skeleton, int bone,
                                    const eval::CompiledNode &own, const eval::CompiledNode &twin,
                                    const std::vector<double> &twins)
{
    std::vector<double> numbers = own.stillValues;
    const animation::RotationAxes &twinAxes = skeleton[mirror.twinOf(bone)].axes;
    const Quaternion turned =
        mirror.rotation(bone, twinAxes.fromChannels(fromAngles(Vector3(&twins[rotationSlot]), twinAxes.order)));
    Eigen::Map<Vector3> translation(&numbers[translationSlot]);
    Eigen::Map<Vector3> angles(&numbers[rotationSlot]);
    translation = mirror.translation(bone, Vector3(&twins[translationSlot]));
    angles = toAngles(skeleton[bone].axes.toChannels(turned), own.joint.order);
    if (own.jointSlots && own.joint.type == twin.joint.type) {
        // A turn about a mirrored axis goes the other way, and so does a glide across the bone.
        const double along = mirror.direction(bone, Vector3(&twins[twin.jointSlots->axis]))
                                         .dot(Vector3(&numbers[own.jointSlots->axis])) < 0
                                 ? -1
                                 : 1;
        const std::array signs{own.joint.type == JointType::Hinge       ? -along
                               : own.joint.type == JointType::Prismatic ? along
                                                                        : 1,
                               -along};
        for (int at = 0; at < own.jointSlots->motionCount; ++at)
            numbers[own.jointSlots->motion + at] = signs.at(at) * twins[twin.jointSlots->motion + at] + 0.0;
    }
    return numbers;
}

} // namespace

std::vector<double> restValues(const eval::CompiledNode &node)
{
    std::vector<double> rest = node.stillValues;
    if (!isJoint(*node.source))
        return rest;
    for (const int slot : node.freeSlots())
        rest[slot] = 0;
    if (const assets::Model::Node *origin = node.source->origin.node()) {
        const auto &[translation, rotation] = origin->bindPose.value_or(origin->savedPose);
        std::copy_n(translation.data(), 3, &rest[translationSlot]);
        std::copy_n(toAngles(rotation, node.joint.order).data(), 3, &rest[rotationSlot]);
    }
    return rest;
}

ChannelValues flipped(const eval::Frame &frame, int body, const ChannelValues &values)
{
    const eval::CompiledScene &compiled = frame.compiled();
    ChannelValues result;
    for (const auto &[channel, value] : values) {
        const bool reverses =
            channel.channel == u"translation.x" || channel.channel == u"rotation.y" || channel.channel == u"rotation.z";
        if (!isJoint(*compiled.scene().find(channel.node)))
            result[channel] = (reverses ? -value : value) + 0.0;
    }

    const eval::Binding binding(withJointsAtRest(compiled, body), compiled.catalog(), body);
    const animation::Skeleton &skeleton = binding.skeleton();
    const animation::PoseMirror mirror(skeleton);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (!skeleton[bone].isJoint() || mirror.twinOf(bone) == animation::noBone)
            continue;
        const eval::CompiledNode &own = compiled.node(binding.nodeOf(bone));
        const eval::CompiledNode &twin = compiled.node(binding.nodeOf(mirror.twinOf(bone)));
        std::vector<double> twins = restValues(twin);
        std::set<QString> given;
        for (auto at = values.lower_bound({twin.source->id}); at != values.end() && at->first.node == twin.source->id;
             ++at) {
            const ChannelSpec &channel = *twin.kind->channel(at->first.channel);
            twins[channel.slot] = at->second;
            given.insert(twin.kind->propertyOf(channel).key);
        }
        if (given.empty() || !isJoint(*own.source))
            continue;
        const std::vector<double> numbers = mirroredNumbers(mirror, skeleton, bone, own, twin, twins);
        for (const ChannelSpec &channel : own.kind->channels()) {
            if (given.contains(own.kind->propertyOf(channel).key) &&
                (channel.slot < rotationSlot || own.kind->isFree(*own.source, channel)))
                result[{own.source->id, channel.name}] = numbers[channel.slot];
        }
    }
    return result;
}

} // namespace marey::edit
