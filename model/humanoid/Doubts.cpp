#include "model/humanoid/Doubts.h"

#include "model/humanoid/JointName.h"
#include "model/humanoid/Recognise.h"

#include <QHash>

namespace marey::animation {

namespace {

bool isNamedAs(const JointName &name, QString part)
{
    static const QHash<QString, QStringList> words{{"hips", {"hip", "pelvis", "root"}},
                                                   {"spine", {"spine", "back", "abdomen", "chest", "torso"}},
                                                   {"chest", {"chest", "spine", "thorax", "torso"}},
                                                   {"clavicle", {"clavicle", "collar", "shoulder"}},
                                                   {"upper arm", {"arm", "humerus", "shoulder"}},
                                                   {"forearm", {"arm", "elbow", "radius"}},
                                                   {"hand", {"hand", "wrist"}},
                                                   {"thigh", {"leg", "thigh", "femur", "hip"}},
                                                   {"knee", {"leg", "knee", "shin", "calf", "tibia"}},
                                                   {"ankle", {"ankle", "foot"}},
                                                   {"ball", {"toe", "ball"}},
                                                   {"middle", {"mid"}},
                                                   {"index", {"index", "finger"}},
                                                   {"little", {"little", "pink"}}};
    const Side side = part.startsWith(u"left ") ? Side::Left : part.startsWith(u"right ") ? Side::Right : Side::None;
    part = part.section(' ', side == Side::None ? 0 : 1, part.back().isDigit() ? -2 : -1);
    return name.side == side &&
           std::ranges::any_of(words.value(part, {part}), [&](const QString &word) { return name.says({word}); });
}

} // namespace

std::vector<int> doubtfulJoints(const Skeleton &skeleton, PositionFrames poses)
{
    Skeleton nameless = skeleton;
    for (Bone &bone : nameless.bones)
        bone.name.clear();
    HumanoidMap given = skeleton.humanoid;
    HumanoidMap shaped = recogniseHumanoid(nameless, poses);
    const std::vector<NamedPart> parts = partsOf(given);
    const std::vector<NamedPart> byShape = partsOf(shaped);
    std::vector<int> doubtful;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const int bone = *parts[at].bone;
        if (bone != noBone && bone != *byShape[at].bone && skeleton[bone].isJoint() &&
            !isNamedAs(JointName(skeleton[bone].name), parts[at].name))
            doubtful.push_back(bone);
    }
    return doubtful;
}

} // namespace marey::animation
