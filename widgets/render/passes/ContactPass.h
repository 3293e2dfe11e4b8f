#pragma once

#include "widgets/render/passes/Batches.h"
#include "widgets/render/passes/RenderTexture.h"

namespace marey::render {

/// Where the map of contact shadows lies for one picture.
struct ContactFit {
    /// In texels; empty if nothing is in view.
    QSize size;
    /// The map's coordinates are a local x and z times the first two of these, plus the others.
    Eigen::Vector4f toTexture = Eigen::Vector4f::Zero();
    /// The metres of height over which a shadow fades by a factor of e.
    float reach = 1;
    /// The pixels in which the endless floor may be darkened.
    QRect groundArea;
};

/// `bodies` are local boxes.
ContactFit fitContacts(std::span<const Eigen::AlignedBox3f> bodies, const View &view);

/// Maps how near bodies come to what they stand on, and leaves the map bound for the passes that follow.
///
/// Seen from above, each texel holds exp(-height / reach) of the lowest surface there, and whether there is one. That
/// can be blurred once, and then serves a floor at any height. So it has no noise, and costs a single look-up.
class ContactPass
{
public:
    explicit ContactPass(Shaders &shaders);

    void draw(const Batches &batches, const ContactFit &fit, const View &view);

private:
    Program m_heights;
    Program m_blur;
    RenderTexture m_map{GL_RG32F};
    RenderTexture m_halfBlurred{GL_RG32F};
    GlVertexArray m_noVertices;
};

} // namespace marey::render
