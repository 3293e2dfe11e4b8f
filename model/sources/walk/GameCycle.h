#pragma once

#include "model/animation/Contact.h"
#include "model/contacts/Stances.h"
#include "model/sources/walk/Loop.h"

namespace marey::animation {

/// A loop as a game wants it. The body faces straight ahead, and travels, climbs and turns as it did; a gait starts as
/// the left foot lands, so that any two blend.
class GameCycle
{
public:
    /// The skeleton must outlive it. `facing` is the heading that counts as straight ahead. `captured` are the stances
    /// of the take, with the loop's first frame as 0.
    GameCycle(const Skeleton &skeleton, Loop loop, double facing, std::span<const Stance> captured);

    /// The last frame of each repeats its first: there, or a cycle further on.
    Motion inPlace() const { return {m_loop.fps, m_loop.inPlace}; }
    Motion travelling() const;
    bool turns() const { return m_loop.bend != 0; }
    /// Set only if closing the seam has blurred a brief contact beyond detection.
    const Contacts &contacts() const { return m_contacts; }

private:
    std::array<FrameMask, 2> detected() const;
    void startAtLeftStrike(std::span<const Stance> captured);

    const Skeleton &m_skeleton;
    Loop m_loop;
    ModelPose m_rest;
    /// Of a cycle, without its turn.
    Vector3 m_travel;
    Contacts m_contacts;
};

} // namespace marey::animation
