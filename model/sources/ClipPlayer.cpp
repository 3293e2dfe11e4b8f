#include "model/sources/ClipPlayer.h"

#include <cstring>

namespace marey::animation {

ClipPlayer::ClipPlayer(Shared<Skeleton> skeleton, ClipPtr clip, Strip strip,
                       std::shared_ptr<const RotationTable> rotations)
    : m_skeleton(std::move(skeleton)),
      m_clip(std::move(clip)),
      m_strip(std::move(strip)),
      m_rotations(std::move(rotations))
{
    for (const QChar axis : QStringView(u"xyz")) {
        const QString translation = QString("translation.") + axis;
        const QString tip = QString("tip.") + axis;
        const QString scale = QString("scale.") + axis;
        for (int bone = 0; bone < std::ssize(*m_skeleton); ++bone) {
            const bool isTip = (*m_skeleton)[bone].isTip();
            bind(bone, isTip ? tip : translation, bone, m_translations);
            if (!isTip && !m_skeleton->rest.scales.empty())
                bind(bone, scale, bone, m_scales);
        }
    }
    for (int extra = 0; extra < std::ssize(m_skeleton->extras); ++extra)
        bind(m_skeleton->extras[extra].bone, m_skeleton->extras[extra].channel, extra, m_extras);
}

void ClipPlayer::bind(int bone, const QString &channel, int target, std::vector<Channel> &channels) const
{
    const QString &key = (*m_skeleton)[bone].key;
    if (const Track *track = key.isEmpty() ? nullptr : m_clip->driving(key, channel)) {
        const int component = TrackPlace(channel).component;
        channels.push_back({track, component, target, track->isSampled() ? track->values[component].get() : nullptr});
    }
}

BodyState ClipPlayer::pose(double time, const Cues & /*cues*/, Pose &pose, ModelPose & /*scratch*/) const
{
    const double frame = m_strip.frameAt(*m_clip, time);
    const auto valueOf = [&](const Channel &channel) {
        return channel.samples ? interpolate(*channel.samples, frame)
                               : channel.track->valueAt(channel.component, frame, m_clip->fps);
    };
    m_rotations->sample(frame, pose.rotations);

    // Eigen's vectors would be copied one by one.
    const Pose &rest = m_skeleton->rest;
    pose.translations.resize(rest.translations.size());
    if (!rest.translations.empty())
        std::memcpy(pose.translations[0].data(), rest.translations[0].data(),
                    sizeof(Vector3) * rest.translations.size());
    for (const Channel &channel : m_translations)
        pose.translations[channel.target][channel.component] = valueOf(channel);
    pose.scales = rest.scales;
    for (const Channel &channel : m_scales)
        pose.scales[channel.target][channel.component] = valueOf(channel);
    pose.extras = rest.extras;
    for (const Channel &channel : m_extras)
        pose.extras[channel.target] = valueOf(channel);
    return {};
}

} // namespace marey::animation
