#include "widgets/render/passes/View.h"

#include "widgets/render/passes/ContactPass.h"
#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

using Eigen::Vector3f;
using Eigen::Vector4f;

namespace {

/// From `zenith` to `floorLight` in view.glsl.
Eigen::Matrix<float, 4, 7> surroundingsOf(const View &view)
{
    Eigen::Matrix<float, 4, 7> columns;
    if (!view.sky) {
        // A studio, which is dark to look at, and brighter to be lit by.
        columns.transpose() << 0.105F, 0.115F, 0.14F, 0, 0.185F, 0.198F, 0.232F, 3, 0.258F, 0.277F, 0.325F, 0, 0.55F,
            0.58F, 0.64F, 0.3F, 0.5F, 0.53F, 0.6F, 0, 0.16F, 0.16F, 0.17F, 0, 0.25F, 0.25F, 0.25F, 0;
        return columns;
    }
    const auto &[zenith, horizon, floor, strength, isFloorSolid] = *view.sky;
    const Vector4f high = strength * linearColor(zenith);
    const Vector4f low = strength * linearColor(horizon);
    constexpr float diffuseShare = 0.55F;
    columns << zenith.homogeneous(), horizon.homogeneous(), floor.homogeneous(), high, low,
        0.8F * std::min(strength, 1.0F) * linearColor(floor), diffuseShare * (high + low) / 2;
    columns(3, 1) = 7;
    columns(3, 3) = diffuseShare;
    return columns;
}

} // namespace

View::View(const Camera &seenBy, const eval::Drawables &drawables, const QSize &pixels, const Options &chosen,
           Statistics &counts)
    : camera(seenBy),
      options(chosen),
      statistics(counts),
      size(pixels),
      focus(seenBy.focus()),
      lighting(lightingFor(drawables.lights, focus)),
      sky(drawables.sky),
      target(glInteger(GL_DRAW_FRAMEBUFFER_BINDING))
{
    Camera moved = camera;
    moved.position -= focus;
    toClip = moved.toClip(static_cast<double>(size.width()) / size.height()).cast<float>();
}

QRect View::areaOf(const Eigen::AlignedBox3f &box) const
{
    if (box.isEmpty())
        return {};
    const QRect whole({}, size);
    Eigen::AlignedBox2f seen;
    int behind = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vector4f clip = toClip * box.corner(static_cast<Eigen::AlignedBox3f::CornerType>(corner)).homogeneous();
        if (clip.w() > 0)
            seen.extend(Eigen::Vector2f((clip.head<2>() / clip.w()).cwiseMax(-2).cwiseMin(2)));
        else
            ++behind;
    }
    if (behind > 0)
        return behind == 8 ? QRect() : whole;
    const auto toPixel = [&](const Eigen::Vector2f &at) {
        return QPointF((at.x() + 1.0) * size.width() / 2, (at.y() + 1.0) * size.height() / 2).toPoint();
    };
    const int margin = qRound(4 * options.pixelRatio);
    return QRect(toPixel(seen.min()), toPixel(seen.max())).adjusted(-margin, -margin, margin, margin) & whole;
}

bool View::isAboveGround() const
{
    return (camera.projection == Projection::Perspective ? camera.position.y() : -camera.forward().y()) >= -1e-9;
}

bool View::isAbandoned() const
{
    if (!options.isAbandoned)
        return false;
    glFinish();
    return options.isAbandoned();
}

void View::bindTarget() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, size.width(), size.height());
}

void View::drawScreen() const
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ++statistics.drawCalls;
}

void ViewBlock::upload(const View &view, std::span<const ShadowFit> shadows, const ContactFit &contact)
{
    const Camera &camera = view.camera;
    const Eigen::Matrix3f axes = camera.orientation.toRotationMatrix().cast<float>();
    const bool isPerspective = camera.projection == Projection::Perspective;

    // Every member of the block takes whole columns of four floats.
    constexpr int firstShadow = 20;
    constexpr int firstLamp = firstShadow + 4 * Lighting::maxShadows;
    Eigen::Matrix<float, 4, firstLamp + 3 * Lighting::maxLamps> block;
    block.setZero();
    block.leftCols<4>() = view.toClip;
    block.col(4) << (isPerspective ? view.local(camera.position) : Vector3f(axes.col(2))), isPerspective ? 1 : 0;
    block.col(5) << axes.col(0), view.isFloorSolid() ? 1 : 0;
    block.col(6) << axes.col(1), view.isAboveGround() ? 1 : 0;
    block.col(7) << axes.col(2), 0;
    block.col(8) << view.options.selectionColor, 1;
    block.col(9) =
        Eigen::Vector4d(view.size.width(), view.size.height(), view.options.pixelRatio, camera.span()).cast<float>();
    block.col(10) << view.local(Vector3::Zero()), contact.reach;
    block.col(11) = contact.toTexture;
    block.middleCols<7>(12) = surroundingsOf(view);
    for (int shadow = 0; shadow < std::ssize(shadows); ++shadow) {
        block(shadow, 19) = shadows[shadow].texel;
        block.middleCols<4>(firstShadow + 4 * shadow) = shadows[shadow].toTexture;
    }
    const std::vector<Lamp> &lamps = view.lighting.lamps;
    for (int lamp = 0; lamp < std::ssize(lamps); ++lamp) {
        block.col(firstLamp + lamp) = lamps[lamp].place;
        block.col(firstLamp + Lighting::maxLamps + lamp) = lamps[lamp].color;
        block.col(firstLamp + 2 * Lighting::maxLamps + lamp) = lamps[lamp].cone;
    }
    // A driver may take the block's range from the size that the buffer has as it is bound to the block.
    glBindBuffer(GL_UNIFORM_BUFFER, m_buffer.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, block.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, m_buffer.name());
}

} // namespace marey::render
