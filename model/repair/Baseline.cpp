#include "model/repair/Baseline.h"

namespace marey::animation::repair {

Baseline::Baseline(const Subject &subject)
    : m_subject(subject),
      m_patches(subject.skeleton.size()),
      m_centres(subject.frameCount()),
      m_offsets(subject.skeleton.size())
{
    for (std::vector<Eigen::Vector3f> &offsets : m_offsets)
        offsets.resize(subject.frameCount());
    capturePositions();
}

void Baseline::capturePositions()
{
    forEachPose(m_subject.skeleton, m_subject.motion, [&](int frame, const ModelPose &model) {
        m_centres[frame] = model.positions[m_subject.centre()];
        for (std::size_t bone = 0; bone < m_offsets.size(); ++bone)
            m_offsets[bone][frame] = (model.positions[bone] - m_centres[frame]).cast<float>();
    });
}

void Baseline::accept()
{
    const Motion &now = m_subject.motion;
    const Motion &was = m_subject.captured;
    for (int bone = 0; bone < std::ssize(m_patches); ++bone) {
        m_patches[bone].clear();
        for (int frame = 0; frame < now.frameCount; ++frame) {
            const Vector3 &angles = now.angles[bone][frame];
            const Vector3 &old = was.angles[bone][frame];
            const bool turns =
                angles != old && (unwrapped(angles, old, m_subject.skeleton[bone].axes) - old).norm() > 1e-9;
            if (turns || now.translations[bone][frame] != was.translations[bone][frame])
                m_patches[bone].push_back({frame, now.translations[bone][frame], angles});
        }
    }
    capturePositions();
}

int Baseline::acceptedFrames() const
{
    std::vector<bool> isPatched(m_subject.frameCount());
    for (const std::vector<Patch> &patches : m_patches) {
        for (const Patch &patch : patches)
            isPatched[patch.frame] = true;
    }
    return static_cast<int>(std::ranges::count(isPatched, true));
}

void Baseline::level(int mover, const kinematics::Transform &by)
{
    m_mover = mover;
    m_levelling = by * m_levelling;
}

std::pair<Vector3, Quaternion> Baseline::unlevelled(int bone, int frame) const
{
    const auto patch = std::ranges::lower_bound(m_patches[bone], frame, {}, &Patch::frame);
    if (patch != m_patches[bone].end() && patch->frame == frame)
        return {patch->translation, m_subject.rotationWith(bone, frame, patch->angles)};
    const Motion &was = m_subject.captured;
    return {was.translations[bone][frame], m_subject.rotationWith(bone, frame, was.angles[bone][frame])};
}

std::pair<Vector3, Quaternion> Baseline::local(int bone, int frame) const
{
    if (bone != m_mover)
        return unlevelled(bone, frame);
    const Skeleton &skeleton = m_subject.skeleton;
    Pose pose = m_subject.motion.pose(frame);
    for (int above = bone; above != noBone; above = skeleton[above].parent)
        std::tie(pose.translations[above], pose.rotations[above]) = unlevelled(above, frame);
    const ModelPose model(skeleton, pose);
    setInModel(skeleton, model, bone, m_levelling * model.positions[bone],
               Quaternion(m_levelling.linear()) * model.rotations[bone], pose);
    return {pose.translations[bone], pose.rotations[bone]};
}

} // namespace marey::animation::repair
