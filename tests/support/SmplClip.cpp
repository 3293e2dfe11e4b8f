#include "tests/support/SmplClip.h"

#include <QString>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <random>

namespace marey::test {

namespace {

using Triple = std::array<double, 3>;
constexpr double pi = std::numbers::pi;
constexpr double toDegrees = 180 / pi;
constexpr double bone = 0.42;
constexpr double hipWidth = 0.08;
constexpr double hipDrop = 0.08;
constexpr double ankleHeight = 0.06;
constexpr double footLength = 0.13;

struct SmplJoint {
    QString name;
    int depth = 0;
    Triple offset{};
};

std::vector<SmplJoint> smplJoints()
{
    std::vector<SmplJoint> joints{{"pelvis", 0}};
    const auto addBothSides = [&](const std::vector<SmplJoint> &limb) {
        for (const int side : {1, -1}) {
            for (const auto &[name, depth, offset] : limb)
                joints.push_back(
                    {(side > 0 ? "left_" : "right_") + name, depth, {side * offset[0], offset[1], offset[2]}});
        }
    };
    addBothSides({{"hip", 1, {hipWidth, -hipDrop, 0}},
                  {"knee", 2, {0, -bone, 0}},
                  {"ankle", 3, {0, -bone, 0}},
                  {"foot", 4, {0, -ankleHeight, footLength}}});
    joints.insert(joints.end(), {{"spine1", 1, {0, 0.11, 0}},
                                 {"spine2", 2, {0, 0.13, 0}},
                                 {"spine3", 3, {0, 0.06, 0}},
                                 {"neck", 4, {0, 0.21, 0}},
                                 {"head", 5, {0, 0.09, 0.03}}});
    addBothSides({{"collar", 4, {0.07, 0.11, 0}},
                  {"shoulder", 5, {0.11, 0.03, 0}},
                  {"elbow", 6, {0.26, 0, 0}},
                  {"wrist", 7, {0.25, 0, 0}}});
    return joints;
}

double eased(double share)
{
    share = std::clamp(share, 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// A ball's place, seen from the side, and how far the heel is raised about it in radians.
struct Ball {
    double forward = footLength;
    double height = 0;
    double pitch = 0;
};

struct Posture {
    double forward = 0;
    double hipHeight = 0.86;
    /// Radians about the left ball.
    double heading = 0;
    /// How far the whole is carried along.
    double carried = 0;
    std::array<Ball, 2> balls;
};

Posture striding(double time, double speed, double period, double stance)
{
    const bool runs = stance < 0.5;
    const double bob = std::cos(4 * pi * (time / period - stance / 2));
    Posture posture{.forward = speed * time, .hipHeight = runs ? 0.79 - 0.03 * bob : 0.8 + 0.012 * bob};
    for (int side = 0; side < 2; ++side) {
        const double cycles = time / period + 0.5 * side;
        const double phase = cycles - std::floor(cycles);
        const double swing = std::max(phase - stance, 0.0) / (1 - stance);
        posture.balls[side] = {speed * period * (std::floor(cycles) - 0.5 * side + eased(swing) + stance / 2) + 0.1,
                               (runs ? 0.2 : 0.07) * std::pow(std::sin(pi * swing), 2),
                               0.7 * eased(2 * phase / stance - 1) * (1 - eased(swing))};
    }
    return posture;
}

/// A crouch, then 0.5 s of free flight, every 2 s.
Posture jumping(double time)
{
    const double fromTop = std::abs(std::fmod(time, 2) - 1);
    const double air = std::max(9.81 / 2 * (0.0625 - fromTop * fromTop), 0.0);
    const double landed = std::max(fromTop - 0.25, 0.0);
    Posture posture{.hipHeight = 0.86 + air - 2.45 * landed * std::pow(std::max(1 - landed / 0.6, 0.0), 2)};
    posture.balls[0].height = posture.balls[1].height = air;
    return posture;
}

Posture postureAt(SmplClip::Action action, double time)
{
    if (action == SmplClip::Jumps)
        return jumping(time);
    if (action == SmplClip::Runs)
        return striding(time, 2.6, 0.75, 0.33);
    Posture posture;
    if (action == SmplClip::Spins) {
        posture.heading = 4 * pi * eased((time - 1) / 1.5);
        posture.balls = {Ball{.pitch = 0.4}, Ball{.height = 0.2, .pitch = 0.4}};
    } else if (action == SmplClip::Kicks) {
        const double kick = std::pow(std::sin(pi * std::min(std::fmod(time + 1, 1.5) / 0.5, 1.0)), 2);
        posture.balls[1] = {footLength + 0.65 * kick * kick, 0.85 * kick, -kick};
    } else {
        posture = striding(time, 1, SmplClip::period, 0.62);
        posture.carried = action == SmplClip::WalksInPlace ? -time : 0;
    }
    return posture;
}

/// Degrees about X, Y and Z, by joint.
std::map<QString, Triple> anglesOf(const Posture &posture, double time)
{
    const double swing = std::sin(2 * pi * time / SmplClip::period);
    std::map<QString, Triple> angles{{"pelvis", {0, posture.heading * toDegrees, 0}},
                                     {"spine1", {3 + swing, 4 * swing, 0}},
                                     {"neck", {2, -3 * swing, 0}}};
    for (int side = 0; side < 2; ++side) {
        const auto [forward, height, pitch] = posture.balls[side];
        const double ahead = forward + ankleHeight * std::sin(pitch) - footLength * std::cos(pitch) - posture.forward;
        const double down = posture.hipHeight - height - ankleHeight * std::cos(pitch) - footLength * std::sin(pitch);
        const double fold = std::acos(std::min(std::hypot(ahead, down) / (2 * bone), 1.0));
        const double thigh = -std::atan2(ahead, down) - fold;
        const QString prefix = side == 0 ? "left_" : "right_";
        const double sign = side == 0 ? 1 : -1;
        angles[prefix + "hip"] = {thigh * toDegrees, 0, 0};
        angles[prefix + "knee"] = {2 * fold * toDegrees, 0, 0};
        angles[prefix + "ankle"] = {(pitch - thigh - 2 * fold) * toDegrees, 0, 0};
        angles[prefix + "shoulder"] = {0, 18 * swing, -72 * sign};
        angles[prefix + "elbow"] = {0, -25 * sign + 8 * swing, 0};
    }
    return angles;
}

QByteArray scaledText(const Triple &numbers, double factor)
{
    QByteArray line;
    for (const double number : numbers)
        line += QByteArray::number(number * factor, 'f', 7) + ' ';
    return line;
}

} // namespace

QByteArray SmplClip::bvh() const
{
    const std::vector<SmplJoint> joints = smplJoints();
    QByteArray file = "HIERARCHY\n";
    for (std::size_t at = 0; at < joints.size(); ++at) {
        file += (at == 0 ? "ROOT " : "JOINT ") + joints[at].name.toUtf8() + "\n{\nOFFSET " +
                scaledText(joints[at].offset, size);
        file += at == 0 ? "\nCHANNELS 6 Xposition Yposition Zposition " : "\nCHANNELS 3 ";
        file += "Zrotation Xrotation Yrotation\n";
        file += QByteArray("}\n").repeated(joints[at].depth + 1 - (at + 1 < joints.size() ? joints[at + 1].depth : 0));
    }
    const auto count = std::lround(seconds * fps) + 1;
    file += "MOTION\nFrames: " + QByteArray::number(static_cast<int>(count)) +
            "\nFrame Time: " + QByteArray::number(1 / fps, 'f', 8) + '\n';
    std::mt19937 random(7);
    std::normal_distribution<double> normal;
    for (int frame = 0; frame < count; ++frame) {
        const double time = frame / fps;
        const Posture posture = postureAt(action, time);
        const double cosine = std::cos(posture.heading);
        const double sine = std::sin(posture.heading);
        file += scaledText({hipWidth - hipWidth * cosine - footLength * sine, posture.hipHeight + hipDrop,
                            posture.forward + posture.carried + skate * time / size + footLength + hipWidth * sine -
                                footLength * cosine},
                           size);
        std::map<QString, Triple> angles = anglesOf(posture, time);
        for (const SmplJoint &joint : joints) {
            Triple &own = angles[joint.name];
            for (double &angle : own)
                angle += noise * normal(random);
            file += scaledText({own[2], own[0], own[1]}, 1);
        }
        file += '\n';
    }
    return file;
}

} // namespace marey::test
