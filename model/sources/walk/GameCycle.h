#pragma once

#include "model/sources/walk/Loop.h"

namespace marey::animation {

/// A loop as a game wants it. The body faces straight ahead, and travels, climbs and turns as it did; a gait starts as
/// the left foot lands, so that any two blend.
class GameCycle
{
public:
    /// The skeleton must outlive it. `facing` is the heading that counts as straight ahead.
    GameCycle(const Skeleton &skeleton, Loop loop, double facing);

    /// The last frame of each repeats its first: there, or a cycle further on.
    Motion inPlace() const { return {m_loop.fps, m_loop.inPlace}; }
    Motion travelling() const;

private:
    void startAtLeftStrike();

    const Skeleton &m_skeleton;
    Loop m_loop;
    ModelPose m_rest;
    /// Of a cycle, without its turn.
    Vector3 m_travel;
};

} // namespace marey::animation
