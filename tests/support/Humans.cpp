#include "tests/support/Humans.h"

#include <array>
#include <cmath>
#include <vector>

namespace marey::test {

namespace {

using Triple = std::array<double, 3>;
constexpr int helper = -1;

struct Joint {
    /// An index of Human::names, or `helper`.
    int role = 0;
    /// 1 for the left, -1 for the right.
    int side = 0;
    int depth = 0;
    Triple offset{};
    /// Set on a leaf.
    Triple tip{};
};

std::vector<Joint> jointsOf(const Human &human)
{
    std::vector<Joint> joints{{0, 0, 0, {}},
                              {1, 0, 1, {0, 0.1, 0}},
                              {2, 0, 2, {0, 0.2, 0}},
                              {3, 0, 3, {0, 0.2, 0}},
                              {4, 0, 4, {0, 0.1, 0.01}, {0, 0.18, 0}}};
    const auto addLimb = [&](int side, int depth, const std::vector<Joint> &limb) {
        for (Joint joint : limb) {
            if (joint.role == helper && !human.hasHelpers)
                continue;
            joint.side = side;
            joint.depth = depth++;
            joint.offset[0] *= side;
            joint.tip[0] *= side;
            joints.push_back(joint);
        }
    };
    for (const int side : {-1, 1}) {
        addLimb(side, 3,
                {{helper},
                 {.role = 5, .offset = {0.04, 0.14, 0}},
                 {.role = 6, .offset = {0.14, 0, 0}},
                 {.role = 7, .offset = {0.29, 0, 0}},
                 {.role = helper, .offset = {0.13, 0, 0}},
                 {.role = 8, .offset = {human.hasHelpers ? 0.13 : 0.26, 0, 0}, .tip = {0.17, 0, 0}}});
    }
    for (const int side : {-1, 1}) {
        addLimb(side, 1,
                {{helper},
                 {.role = 9, .offset = {0.09, -0.04, 0}},
                 {.role = 10, .offset = {0, side > 0 ? -0.435 : -0.43, 0}},
                 {.role = 11, .offset = {0, -0.425, 0}},
                 {.role = 12, .offset = {0, -0.07, 0.13}, .tip = {0, 0, 0.06}}});
    }
    return joints;
}

/// Degrees about X, Y and Z.
Triple anglesOf(const Human &human, const Joint &joint, int frame)
{
    const double swing = joint.side * std::sin(frame * 0.2);
    const bool isFolded = human.action == Human::Sits || human.action == Human::Crawls;
    const double stride = human.action == Human::Walks ? 1 : 0.05;
    switch (joint.role) {
    case 0:
        return {(human.zUp ? 90.0 : 0.0) + (human.action == Human::Lies     ? -90
                                            : human.action == Human::Crawls ? 90
                                                                            : 0)};
    case 2:
        return {3, 5 * std::sin(frame * 0.2), 2};
    case 6:
        return {10 * swing, 0, -75.0 * joint.side};
    case 7:
        return {0, -joint.side * (15 + 5 * swing), 0};
    case 9:
        return {(isFolded ? -90 : 0) - 20 * stride * swing, 0, 0};
    case 10:
        return {(isFolded ? 90 : 0) + 25 * stride * std::max(swing, 0.0), 0, 0};
    case 11:
        return {human.action == Human::Crawls ? 70.0 : 0.0, 0, 0};
    default:
        return {};
    }
}

QString text(const Triple &numbers, double unit)
{
    return QString("%1 %2 %3 ").arg(numbers[0] / unit).arg(numbers[1] / unit).arg(numbers[2] / unit);
}

} // namespace

QByteArray Human::bvh() const
{
    const std::vector<Joint> joints = jointsOf(*this);
    QString file = "HIERARCHY\n";
    for (std::size_t at = 0; at < joints.size(); ++at) {
        const Joint &joint = joints[at];
        QString name = names.value(joint.role, QString("joint%1").arg(at + 1));
        name.replace("%1", sides[joint.side > 0 ? 0 : 1]);
        file += (at == 0 ? "ROOT " : "JOINT ") + name + "\n{\nOFFSET " + text(joint.offset, unit) + "\nCHANNELS ";
        file += at == 0 ? "6 Xposition Yposition Zposition " : "3 ";
        file += joint.side > 0 ? "Yrotation Xrotation Zrotation\n" : "Xrotation Yrotation Zrotation\n";
        if (joint.tip != Triple{})
            file += "End Site\n{\nOFFSET " + text(joint.tip, unit) + "\n}\n";
        file += QString("}\n").repeated(joint.depth + 1 - (at + 1 < joints.size() ? joints[at + 1].depth : 0));
    }
    file += "MOTION\nFrames: 40\nFrame Time: 0.0333333\n";
    const double height = lift + std::array{0.97, 0.53, 0.1, 0.47}[action];
    for (int frame = 0; frame < 40; ++frame) {
        const double along = action == Walks ? pace * frame / 30 : 0;
        file += text(zUp ? Triple{0.3, -along, height} : Triple{0.3, height, along}, unit);
        for (const Joint &joint : joints) {
            Triple angles = startsWithTPose && frame == 0 && joint.role != 0 ? Triple{} : anglesOf(*this, joint, frame);
            if (joint.side > 0)
                std::swap(angles[0], angles[1]);
            file += text(angles, 1);
        }
        file += '\n';
    }
    return file.toUtf8();
}

} // namespace marey::test
