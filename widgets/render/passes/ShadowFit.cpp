#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

using Eigen::AlignedBox3f;
using Eigen::Vector3f;

namespace {

/// From local positions to axes whose Z runs with the light.
Eigen::Isometry3f lightAxes(const View &view)
{
    const Vector3f side = view.keyLight.unitOrthogonal();
    Eigen::Isometry3f axes = Eigen::Isometry3f::Identity();
    axes.linear() << side.transpose(), view.keyLight.cross(side).transpose(), -view.keyLight.transpose();
    return axes;
}

/// The box round the shadow that a box casts on the ground.
AlignedBox3f footprint(const AlignedBox3f &box, const View &view)
{
    const Vector3f slide = view.keyLight / view.keyLight.y();
    AlignedBox3f shadow;
    for (const float height : {box.min().y(), box.max().y()}) {
        const float drop = std::max(0.0F, height - view.groundLevel());
        shadow.extend(box.translated(Vector3f(-drop * slide)));
    }
    shadow.min().y() = shadow.max().y() = view.groundLevel();
    return shadow;
}

} // namespace

ShadowFit fitShadow(std::span<const AlignedBox3f> bodies, const View &view, const Quality &quality)
{
    const auto span = static_cast<float>(view.camera.span());
    const auto mapSize = static_cast<float>(quality.shadowSize);
    const Eigen::Isometry3f axes = lightAxes(view);
    // A shadow's edge is the same small share of the view, however many taps soften it.
    const float finest = span / (230.0F * static_cast<float>(quality.shadowTaps));
    const Vector3f blur = Vector3f::Constant(span / 40);

    ShadowFit fit;
    AlignedBox3f all;
    AlignedBox3f wanted;
    for (const AlignedBox3f &body : bodies) {
        const AlignedBox3f lit = body.transformed(axes);
        const QRect shadowArea =
            view.areaOf(footprint({Vector3f(body.min() - blur), Vector3f(body.max() + blur)}, view));
        fit.groundArea |= shadowArea;
        all.extend(lit);
        if (!shadowArea.isEmpty() || !view.areaOf(body).isEmpty())
            wanted.extend(lit);
    }
    // A vast floor must not blur the shadows at the focus.
    const Eigen::Vector2f reach = Eigen::Vector2f::Constant(2.5F * span);
    Eigen::AlignedBox2f covered(Eigen::Vector2f(wanted.min().head<2>()), Eigen::Vector2f(wanted.max().head<2>()));
    covered.clamp({Eigen::Vector2f(-reach), reach});
    if (covered.isEmpty())
        covered = {Eigen::Vector2f(-reach), reach};
    if (all.isEmpty())
        all.extend(Vector3f::Zero());

    const float needed = std::max(finest, 1.1F * covered.sizes().maxCoeff() / mapSize);
    fit.texel = std::exp2(std::ceil(4 * std::log2(needed)) / 4);
    const Eigen::Vector2d focus = (axes.linear().cast<double>() * view.focus).head<2>();
    const Eigen::Vector2d steps = ((covered.center().cast<double>() + focus) / fit.texel).array().round();
    Vector3f centre;
    centre << (steps * fit.texel - focus).cast<float>(), all.center().z();

    const float side = fit.texel * mapSize;
    const Vector3f half(side / 2, side / 2, 0.51F * all.sizes().z() + 8 * fit.texel);
    const Eigen::Affine3f toClip = Eigen::Scaling(Vector3f(half.cwiseInverse())) * Eigen::Translation3f(-centre) * axes;
    fit.toClip = toClip.matrix();
    fit.toTexture = (Eigen::Translation3f(0.5F, 0.5F, 0.5F) * Eigen::Scaling(0.5F) * toClip).matrix();
    return fit;
}

} // namespace marey::render
