#include "widgets/render/passes/View.h"

#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

using Eigen::Vector3f;
using Eigen::Vector4f;

View::View(const Camera &seenBy, std::span<const eval::Light> lights, const QSize &pixels, const Options &chosen,
           Statistics &counts)
    : camera(seenBy),
      options(chosen),
      statistics(counts),
      size(pixels),
      focus(seenBy.focus()),
      lighting(lightingFor(lights, focus)),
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

void ViewBlock::upload(const View &view, const ShadowFit &shadow)
{
    const Camera &camera = view.camera;
    const Eigen::Matrix3f axes = camera.orientation.toRotationMatrix().cast<float>();
    const bool isPerspective = camera.projection == Projection::Perspective;
    const bool isAboveGround = (isPerspective ? camera.position.y() : -camera.forward().y()) >= -1e-9;

    // Every member of the block takes whole columns of four floats.
    Eigen::Matrix<float, 4, 15 + 2 * Lighting::maxLamps> block;
    block.setZero();
    block.leftCols<4>() = view.toClip;
    block.middleCols<4>(4) = shadow.toTexture;
    block.col(8) << (isPerspective ? view.local(camera.position) : Vector3f(axes.col(2))), isPerspective ? 1 : 0;
    block.col(9) << axes.col(0), 0;
    block.col(10) << axes.col(1), isAboveGround ? 1 : 0;
    block.col(11) << axes.col(2), 0;
    block.col(12) << view.options.selectionColor, 1;
    block.col(13) =
        Eigen::Vector4d(view.size.width(), view.size.height(), view.options.pixelRatio, camera.span()).cast<float>();
    block.col(14) << view.local(Vector3::Zero()), shadow.texel;
    const std::vector<Lamp> &lamps = view.lighting.lamps;
    for (int lamp = 0; lamp < std::ssize(lamps); ++lamp) {
        block.col(15 + lamp) = lamps[lamp].place;
        block.col(15 + Lighting::maxLamps + lamp) = lamps[lamp].color;
    }
    // A driver may take the block's range from the size that the buffer has as it is bound to the block.
    glBindBuffer(GL_UNIFORM_BUFFER, m_buffer.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, block.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, m_buffer.name());
}

} // namespace marey::render
