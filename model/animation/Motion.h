#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// A value for each frame. It stores just one for as long as they are all alike, as most bones' translations are.
template <typename T>
class Series
{
public:
    /// Has no frames.
    Series() = default;
    Series(int count, const T &value) : m_values{value}, m_count(count) {}

    int size() const { return m_count; }
    bool empty() const { return m_count == 0; }
    const T &operator[](int frame) const { return m_values[m_values.size() == 1 ? 0 : frame]; }
    /// Every value that it has, but perhaps not as often.
    std::span<const T> stored() const { return m_values; }

    void set(int frame, const T &value)
    {
        if (m_values.size() > 1 || !(value == m_values[0]))
            byFrame()[frame] = value;
    }

    /// A value for each frame, to be changed in place.
    std::span<T> byFrame()
    {
        if (std::ssize(m_values) < m_count)
            m_values.resize(m_count, T(m_values[0]));
        return m_values;
    }

    /// Keeps `count` frames from `first` on.
    void crop(int first, int count)
    {
        m_count = count;
        if (m_values.size() == 1)
            return;
        m_values.erase(m_values.begin() + first + count, m_values.end());
        m_values.erase(m_values.begin(), m_values.begin() + first);
    }

private:
    std::vector<T> m_values;
    int m_count = 0;
};

/// Evenly spaced poses of one skeleton: a motion unpacked for solvers to work on, which sampleMotion makes and
/// writeMotion packs into a Clip again. It lies bone by bone, since filters run along time.
struct Motion {
    Motion() = default;
    /// Holds one pose throughout.
    Motion(double rate, int frames, const Pose &pose);
    /// There must be a pose.
    Motion(double rate, std::span<const Pose> poses);

    /// Leaves the pose's angles alone, and allocates only the first time.
    void read(int frame, Pose &pose) const;
    Pose pose(int frame) const;
    void setPose(int frame, const Pose &pose);
    /// Keeps `count` frames from `first` on.
    void crop(int first, int count);

    double fps = 120;
    int frameCount = 0;
    /// As a Pose has them.
    std::vector<Series<Vector3>> translations;
    std::vector<Series<Quaternion>> rotations;
    std::vector<Series<Vector3>> scales;
    std::vector<Series<double>> extras;
    std::vector<Series<Vector3>> angles;
};

/// Calls `visit` with each frame's number and its ModelPose, in order.
template <typename Visit>
void forEachPose(const Skeleton &skeleton, const Motion &motion, const Visit &visit)
{
    Pose pose;
    ModelPose model;
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        motion.read(frame, pose);
        model.set(skeleton, pose);
        visit(frame, model);
    }
}

/// The joint that carries the body about: the lowest one from the hips up whose translation changes, or else the
/// highest. The skeleton must have hips.
int moverOf(const Skeleton &skeleton, const Motion &motion);

} // namespace marey::animation
