#pragma once

#include "model/animation/Skeleton.h"

#include <initializer_list>

namespace marey::animation {

/// What a joint's name says, however its rig spells it: "mixamorig:LeftUpLeg", "Bip01 L Thigh", "thigh.L", "lfemur".
struct JointName {
    explicit JointName(QStringView name);

    Side side = Side::None;
    /// In lower case, without the namespace, the side or any separators: "upleg".
    QString stem;
    /// It is named as a twist joint, an end marker, a control or a dummy, and so is no body part.
    bool isHelper = false;

    /// Whether it is no helper, and its stem contains any of these.
    bool says(std::initializer_list<QStringView> words) const;
};

} // namespace marey::animation
