#pragma once

#include "model/animation/Contact.h"
#include "model/contacts/BodyTracks.h"

#include <functional>

namespace marey::animation {

/// The detected stances in a short stretch of a motion that can be posed at any time, for those who need no more: a
/// fade, a cycle, or the present moment.
class Passage
{
public:
    using Poser = std::function<void(double time, Pose &pose)>;

    /// It looks a little beyond `times`, which are in seconds, as far as `bounds` allow. The body must have legs.
    Passage(const Skeleton &skeleton, const Poser &poser, Interval times, Interval bounds = {});

    std::vector<Contact> contacts() const;

private:
    double m_start;
    double m_fps;
    std::vector<Stance> m_stances;
};

} // namespace marey::animation
