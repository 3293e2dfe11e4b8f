#pragma once

#include "widgets/render/Renderer.h"
#include "widgets/render/passes/Gl.h"
#include "widgets/render/passes/Lighting.h"

namespace marey::render {

struct ContactFit;
struct ShadowFit;

/// What the passes of one picture share. "Local" positions are the world's less the camera's focus: small enough for
/// floats wherever the scene is.
struct View {
    /// The picture goes to the framebuffer that is bound now.
    View(const Camera &seenBy, const eval::Drawables &drawables, const QSize &pixels, const Options &chosen,
         Statistics &counts);

    Eigen::Vector3f local(const Vector3 &world) const { return (world - focus).cast<float>(); }
    /// The local height of the ground.
    float groundLevel() const { return static_cast<float>(-focus.y()); }
    bool isAboveGround() const;
    /// Whether what lies under the floor is left out. Someone who edits needs to see it.
    bool isFloorSolid() const { return sky && sky->isFloorSolid && !options.helpers && isAboveGround(); }
    /// To be asked before each piece of long work. It waits for the drawing so far, if the picture can be abandoned.
    bool isAbandoned() const;
    /// The pixels, from the bottom left, that a local box may touch, with a margin for outlines.
    QRect areaOf(const Eigen::AlignedBox3f &box) const;
    /// Directs drawing to the picture.
    void bindTarget() const;
    /// Runs the program in use over the whole picture. Some vertex array must be bound.
    void drawScreen() const;

    const Camera &camera;
    const Options &options;
    Statistics &statistics;
    QSize size;
    Vector3 focus;
    /// From local positions.
    Eigen::Matrix4f toClip;
    Lighting lighting;
    std::optional<eval::Sky> sky;
    GLuint target;
};

/// The uniform block of view.glsl.
class ViewBlock
{
public:
    void upload(const View &view, std::span<const ShadowFit> shadows, const ContactFit &contact);

private:
    GlBuffer m_buffer;
};

} // namespace marey::render
