#include "model/io/numpy/Smpl.h"

#include "model/animation/Geometry.h"

namespace marey::io::numpy {

using kinematics::Vector3;

std::vector<Body::Joint> smplSkeleton(int count)
{
    // Millimetres from the parent, for the middle or the left. A pair lies side by side in SMPL's order.
    struct Row {
        const char *name;
        int parent;
        Vector3 offset;
    };
    static const std::array<Row, 15> body{{{"pelvis", animation::noBone, {0, 0, 0}},
                                           {"_hip", 0, {69, -91, -6}},
                                           {"spine1", 0, {0, 109, -27}},
                                           {"_knee", 1, {36, -379, -7}},
                                           {"spine2", 3, {0, 135, 1}},
                                           {"_ankle", 4, {-15, -398, -43}},
                                           {"spine3", 6, {0, 53, 25}},
                                           {"_foot", 7, {26, -52, 121}},
                                           {"neck", 9, {0, 214, -43}},
                                           {"_collar", 9, {80, 120, -36}},
                                           {"head", 12, {0, 65, 51}},
                                           {"_shoulder", 13, {93, 32, -9}},
                                           {"_elbow", 16, {257, -13, -24}},
                                           {"_wrist", 18, {252, 8, -3}},
                                           {"_hand", 20, {84, -7, -13}}}};
    static const std::array<std::pair<const char *, std::array<Vector3, 3>>, 5> fingers{
        {{"index", {{{96, -6, 24}, {32, 1, 1}, {22, -2, -1}}}},
         {"middle", {{{101, -4, -2}, {32, 0, -5}, {23, -2, -4}}}},
         {"pinky", {{{78, -13, -42}, {16, -1, -12}, {16, -2, -11}}}},
         {"ring", {{{91, -7, -26}, {28, 1, -5}, {23, -2, -7}}}},
         {"thumb", {{{37, -16, 26}, {17, 0, 25}, {21, -5, 16}}}}}};
    const std::array<QString, 2> sides{"left", "right"};
    const auto metres = [](const Vector3 &offset, int side) {
        return Vector3(offset.cwiseProduct(Vector3(side == 0 ? 1 : -1, 1, 1)) / 1000);
    };
    std::vector<Body::Joint> joints;
    for (const auto &[name, parent, offset] : body) {
        for (int side = 0; side < (name[0] == '_' ? 2 : 1); ++side) {
            const bool hasOwnParent = side == 1 && joints[parent].name.startsWith(sides[0]);
            joints.push_back(
                {name[0] == '_' ? sides[side] + name : name, parent + (hasOwnParent ? 1 : 0), metres(offset, side)});
        }
    }
    joints.resize(count == smplJointsWithPalms ? count : smplJoints);
    for (int side = 0; side < 2 && count == smplJointsWithFingers; ++side) {
        for (const auto &[name, offsets] : fingers) {
            for (int at = 0; at < 3; ++at)
                joints.push_back({QString("%1_%2%3").arg(sides[side], name).arg(at + 1),
                                  at == 0 ? smplJoints - 2 + side : static_cast<int>(joints.size()) - 1,
                                  metres(offsets[at], side)});
        }
    }
    return joints;
}

/// They start with half the radians that the root turns to the next frame, its step over the ground and its height; and
/// then come the other joints about the root's place on the ground. All of those are in the root's own heading.
std::vector<animation::Positions> positionsOfFeatures(const Eigen::Ref<const Eigen::MatrixXd> &features)
{
    std::vector<animation::Positions> frames;
    double heading = 0;
    Vector3 ground = Vector3::Zero();
    for (Eigen::Index frame = 0; frame < features.cols(); ++frame) {
        if (frame > 0) {
            heading -= 2 * features(0, frame - 1);
            ground += animation::yaw(heading) * Vector3(features(1, frame - 1), 0, features(2, frame - 1));
        }
        animation::Positions &pose = frames.emplace_back(1, ground + features(3, frame) * Vector3::UnitY());
        for (Eigen::Index joint = 1; joint < smplJoints; ++joint)
            pose.emplace_back(ground +
                              animation::yaw(heading) * Vector3(features.col(frame).segment<3>(1 + 3 * joint)));
    }
    return frames;
}

} // namespace marey::io::numpy
