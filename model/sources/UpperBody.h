#pragma once

#include "model/animation/PoseSource.h"

namespace marey::animation {

/// A source whose back, arms and head are taken over at times by others of the same skeleton, as to wave while walking.
class UpperBody final : public PoseSource
{
public:
    struct Layer {
        SourcePtr source;
        Interval times;
        /// Seconds at each end; above zero.
        double fade = 0;
    };

    /// The skeleton has a spine. Each layer goes over those before it.
    UpperBody(SourcePtr base, std::vector<Layer> layers) : m_base(std::move(base)), m_layers(std::move(layers)) {}

    const Skeleton &skeleton() const override { return m_base->skeleton(); }
    BodyState pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const override;
    const Planter *planter() const override { return m_base->planter(); }
    std::vector<Footprint> footprints() const override { return m_base->footprints(); }

private:
    SourcePtr m_base;
    std::vector<Layer> m_layers;
};

} // namespace marey::animation
