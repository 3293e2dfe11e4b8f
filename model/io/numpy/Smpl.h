#pragma once

#include "model/animation/Motion.h"

namespace marey::io::numpy {

/// A skeleton that rests with no joint turned, and its motion. Joints come in any order in which parents are first.
struct Body {
    struct Joint {
        QString name;
        int parent = animation::noBone;
        kinematics::Vector3 offset;
    };

    std::vector<Joint> joints;
    /// By joint, as a Motion has them. Those that only rest may have no frames.
    animation::Motion motion;
};

/// The joints of SMPL's body, which all of its family share.
inline constexpr int smplJoints = 22;
/// With one for each palm, as in SMPL itself; and with fingers instead, as in SMPL-H.
inline constexpr int smplJointsWithPalms = 24;
inline constexpr int smplJointsWithFingers = 52;

/// One of those three skeletons, in SMPL's order and with one typical body's proportions in metres. It stands in a
/// T-pose with Y up, and faces +Z.
std::vector<Body::Joint> smplSkeleton(int count);

/// Turns the positions of SMPL's joints, by frame, into rotations on bones of their median lengths. Knees and elbows
/// tell the twist of the limbs where they are bent, and it passes smoothly between. There must be a frame.
Body fitToPositions(const std::vector<animation::Positions> &frames, double fps);

/// The positions that HumanML3D's 263 features stand for. There is a column for each frame.
std::vector<animation::Positions> positionsOfFeatures(const Eigen::Ref<const Eigen::MatrixXd> &features);

} // namespace marey::io::numpy
