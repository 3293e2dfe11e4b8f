#pragma once

#include "model/eval/characters/Sources.h"

namespace marey::eval {

/// What a character's performance gives one channel of one of its joints, with nothing to reach for or look at.
class PerformedChannel
{
public:
    /// Null unless the joint is performed and its poses hold the channel.
    static std::shared_ptr<const PerformedChannel> of(const scene::Scene &scene, const Context &context, int joint,
                                                      const scene::ChannelSpec &channel);

    /// `index` is the joint's bone or, for a slot past those of its transform, the channel's extra.
    PerformedChannel(const Context &context, Role role, int index, int slot);

    double value(double time) const;

private:
    /// The latest of a source, which its channels share: a graph asks each of them about the same times.
    struct Poses;

    Role m_role;
    std::shared_ptr<const Poses> m_poses;
    int m_index;
    int m_slot;
};

} // namespace marey::eval
