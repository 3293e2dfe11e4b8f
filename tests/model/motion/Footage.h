#pragma once

#include "model/eval/characters/Binding.h"

#include <functional>

namespace marey::test {

double mean(const std::vector<double> &values);

/// Every frame of a scene's first character, and measures of how it walks.
struct Footage {
    /// A run of frames in which a foot is within 10 mm of the floor.
    struct Contact {
        int side = 0;
        int first = 0;
        int last = 0;
    };

    explicit Footage(const scene::Scene &scene) : Footage(scene, scene.timing()) {}
    /// At the frames of `timing`, from `first` on.
    Footage(const scene::Scene &scene, const Timing &timing, int first = 0);

    int last() const { return static_cast<int>(poses.size()) - 1; }
    const animation::Vector3 &hips(int frame) const { return poses[frame][figure.humanoid().hips]; }

    /// Of a foot's lowest point.
    double height(int side, int frame) const;
    /// Of a foot's slowest point over the ground, from this frame to the next.
    double speed(int side, int frame) const;
    /// In each frame, the speed of the slower foot.
    std::vector<double> slides() const;
    /// As they begin.
    std::vector<Contact> contacts() const;
    /// The contacts that begin after the first frame.
    int stepCount() const;
    /// From the ankles' lowest to their highest.
    double swingHeight() const;
    /// Its 99th percentile.
    double kneeAcceleration() const;

    /// The greatest of any point, from one time to another.
    double acceleration(Interval times = {}) const;
    /// Degrees.
    double straightestKnee() const;
    /// The frames at these times, from which there is a next.
    FrameRange framesIn(Interval times) const;

    eval::Binding figure;
    double fps;
    std::vector<animation::Positions> poses;

private:
    double leastOverFoot(int side, const std::function<double(int point)> &value) const;
};

} // namespace marey::test
