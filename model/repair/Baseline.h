#pragma once

#include "model/repair/Subject.h"

namespace marey::animation::repair {

/// The motion that a repair's harm is measured against, and that it is undone to: the subject as it was captured, but
/// with its glitches replaced and levelled.
class Baseline
{
public:
    /// The subject must outlive it, and still be as it was captured.
    explicit Baseline(const Subject &subject);

    /// Takes on what has changed in the subject, which must not have been levelled yet.
    void accept();
    /// The frames in which anything was taken on.
    int acceptedFrames() const;
    /// Follows the subject, whose joint `mover` has been moved by this in the world.
    void level(int mover, const kinematics::Transform &by);

    /// In the world.
    Vector3 position(int bone, int frame) const
    {
        return m_levelling * Vector3(m_centres[frame] + m_offsets[bone][frame].cast<double>());
    }
    /// The joint's translation and rotation.
    std::pair<Vector3, Quaternion> local(int bone, int frame) const;

private:
    /// A joint in a frame that is no longer as it was captured.
    struct Patch {
        int frame = 0;
        Vector3 translation;
        Vector3 angles;
    };

    void capturePositions();
    std::pair<Vector3, Quaternion> unlevelled(int bone, int frame) const;

    const Subject &m_subject;
    /// By bone, in rising frame.
    std::vector<std::vector<Patch>> m_patches;
    /// Each bone is kept as a short offset from the body's centre, which halves the memory.
    Positions m_centres;
    std::vector<std::vector<Eigen::Vector3f>> m_offsets;
    kinematics::Transform m_levelling = kinematics::Transform::Identity();
    int m_mover = noBone;
};

} // namespace marey::animation::repair
