#pragma once

#include "model/edit/keys/Keys.h"
#include "model/eval/Frame.h"

namespace marey::edit {

/// A scene evaluated at one time, with some values in place of their channels'.
class Posed
{
public:
    Posed(const scene::Scene &scene, const eval::Context &context, double time, const ChannelValues &values = {});
    /// Another pose of the same scene.
    Posed(const eval::Frame &other, const ChannelValues &values);
    Q_DISABLE_COPY_MOVE(Posed)
    ~Posed() = default;

    const eval::Frame &frame() const { return m_frame; }

private:
    std::optional<eval::CompiledScene> m_compiled;
    eval::Frame m_frame;
};

/// Sorted by node. The channels must exist.
std::vector<eval::Override> overridesFor(const eval::CompiledScene &compiled, const ChannelValues &values);

ChannelRef channelAt(const eval::Frame &frame, int node, int slot);

/// The angles at the node's last rotation key before the frame, or else at its next. With no keys, or over a capture,
/// those in the frame.
kinematics::Vector3 keyedAngles(const eval::Frame &frame, int node);

/// Adds the three numbers from `slot` on.
void putVector(ChannelValues &values, const eval::Frame &frame, int node, int slot, const kinematics::Vector3 &numbers);

/// Adds the angles that give this rotation of the node's channels and lie nearest to its keyedAngles.
void putRotation(ChannelValues &values, const eval::Frame &frame, int node, const kinematics::Quaternion &rotation);

/// Adds the node's freedoms as the frame has them, after IK and constraints.
void putFreedoms(ChannelValues &values, const eval::Frame &frame, int node);

/// The rotation of the node's axes in the world, without scale.
kinematics::Quaternion worldRotation(const eval::Frame &frame, int node);

/// The node's translation and its freedoms.
ChannelValues placeOf(const eval::Frame &frame, int node);

} // namespace marey::edit
