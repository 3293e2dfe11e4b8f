#include "model/sources/retarget/Poser.h"

namespace marey::animation::retarget {

Poser::Poser(const Figure &figure, const Motion &motion, std::vector<bool> isPosed)
    : local(figure.relaxed()), model(figure.skeleton(), local), m_skeleton(figure.skeleton()), m_motion(motion)
{
    const HumanoidMap &body = figure.body();
    isPosed.resize(m_skeleton.size());
    for (const int bone : {body.head, body.arms[0].end, body.arms[1].end, body.legs[0].end, body.legs[1].end,
                           body.legs[0].ball, body.legs[1].ball}) {
        if (bone != noBone)
            isPosed[bone] = true;
    }
    for (int bone = static_cast<int>(m_skeleton.size()) - 1; bone > 0; --bone) {
        if (isPosed[bone]) {
            isPosed[m_skeleton[bone].parent] = true;
            m_bones.push_back(bone);
        }
    }
    std::ranges::reverse(m_bones);
}

void Poser::read(int frame)
{
    local.translations[0] = m_motion.translations[0][frame];
    local.rotations[0] = m_motion.rotations[0][frame];
    for (const int bone : m_bones)
        local.rotations[bone] = m_motion.rotations[bone][frame];
}

[[gnu::flatten]] void Poser::pose(int frame)
{
    read(frame);
    model.update(m_skeleton, local, 0);
    // A figure has no scales or hinges.
    for (const int bone : m_bones) {
        const int parent = m_skeleton[bone].parent;
        model.positions[bone] = model.positions[parent] + model.rotations[parent] * local.translations[bone];
        model.rotations[bone] = model.rotations[parent] * local.rotations[bone];
    }
}

void Poser::unpack(Motion &motion) const
{
    motion.translations[0].byFrame();
    motion.rotations[0].byFrame();
    for (const int bone : m_bones)
        motion.rotations[bone].byFrame();
}

void Poser::write(int frame, Motion &motion) const
{
    motion.translations[0].set(frame, local.translations[0]);
    motion.rotations[0].set(frame, local.rotations[0]);
    for (const int bone : m_bones)
        motion.rotations[bone].set(frame, local.rotations[bone]);
}

} // namespace marey::animation::retarget
