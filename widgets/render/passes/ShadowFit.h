#pragma once

#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

#include <span>

namespace marey::render {

/// Where a shadow map lies for one picture.
struct ShadowFit {
    /// From local positions to the light's clip space, and to the map's coordinates and depth.
    Eigen::Matrix4f toClip = Eigen::Matrix4f::Identity();
    Eigen::Matrix4f toTexture = Eigen::Matrix4f::Identity();
    /// The side of a texel, in metres; for a point light, at a depth of 1 m.
    float texel = 0;
    /// The pixels in which the ground may be shadowed.
    QRect groundArea;
};

/// One for each lamp that casts shadows. Each spends its map on the bodies, given as local boxes, that are in view or
/// whose shadows are. Texels keep their size and their places in the world while things move, so that the edges of
/// shadows do not crawl.
std::vector<ShadowFit> fitShadows(std::span<const Eigen::AlignedBox3f> bodies, const View &view,
                                  const Quality &quality);

} // namespace marey::render
