#pragma once

#include <QByteArray>

namespace marey::test {

/// A faultless made-up motion on a skeleton with SMPL's joint names and no End Sites. Its legs are solved in closed
/// form, so a planted ball is exactly still, and exactly on the floor.
struct SmplClip {
    enum Action { Walks, Runs, WalksInPlace, Jumps, Spins, Kicks } action = Walks;
    double fps = 20;
    double seconds = 5;
    /// 1 is an adult.
    double size = 1;
    /// The body, and so the feet, travel this much faster than the legs walk. Metres a second.
    double skate = 0;
    /// The standard deviation of white noise on every angle, in degrees.
    double noise = 0;

    /// Seconds for a stride of both feet in a walk.
    static constexpr double period = 1.1;

    /// In metres.
    QByteArray bvh() const;
};

} // namespace marey::test
