#include "widgets/render/passes/ShadowFit.h"

namespace marey::render {

using Eigen::AlignedBox3f;
using Eigen::Vector3f;

namespace {

/// From local positions to axes whose Z runs with the light.
Eigen::Isometry3f lightAxes(const Vector3f &towardsLight)
{
    const Vector3f side = towardsLight.unitOrthogonal();
    Eigen::Isometry3f axes = Eigen::Isometry3f::Identity();
    axes.linear() << side.transpose(), towardsLight.cross(side).transpose(), -towardsLight.transpose();
    return axes;
}

/// The box round the shadow that a box casts on the ground.
AlignedBox3f footprint(const AlignedBox3f &box, const Vector3f &towardsLight, const View &view)
{
    if (towardsLight.y() < 1e-3F)
        return {};
    const Vector3f slide = towardsLight / towardsLight.y();
    AlignedBox3f shadow;
    for (const float height : {box.min().y(), box.max().y()}) {
        const float drop = std::max(0.0F, height - view.groundLevel());
        shadow.extend(box.translated(Vector3f(-drop * slide)));
    }
    shadow.min().y() = shadow.max().y() = view.groundLevel();
    return shadow;
}

ShadowFit fitParallel(std::span<const AlignedBox3f> bodies, const Vector3f &towardsLight, const View &view,
                      const Quality &quality)
{
    const auto span = static_cast<float>(view.camera.span());
    const auto mapSize = static_cast<float>(quality.shadowSize);
    const Eigen::Isometry3f axes = lightAxes(towardsLight);
    // A shadow's edge is the same small share of the view, however many taps soften it.
    const float finest = span / (230.0F * static_cast<float>(quality.shadowTaps));
    const Vector3f blur = Vector3f::Constant(span / 40);

    ShadowFit fit;
    AlignedBox3f all;
    AlignedBox3f wanted;
    for (const AlignedBox3f &body : bodies) {
        const AlignedBox3f lit = body.transformed(axes);
        const QRect shadowArea =
            view.areaOf(footprint({Vector3f(body.min() - blur), Vector3f(body.max() + blur)}, towardsLight, view));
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
    return fit;
}

/// A spot's beam, or else a cone from the light round what is near the focus, as wide as one map can usefully be.
ShadowFit fitCone(std::span<const AlignedBox3f> bodies, const Lamp &lamp, const View &view, const Quality &quality)
{
    const Vector3f light = lamp.place.head<3>();
    const auto span = static_cast<float>(view.camera.span());
    const Vector3f reach = Vector3f::Constant(1.5F * span);
    AlignedBox3f wanted;
    for (const AlignedBox3f &body : bodies)
        wanted.extend(body);
    wanted.clamp({Vector3f(-reach), reach});
    if (wanted.isEmpty())
        wanted = {Vector3f(-reach), reach};

    constexpr float widestSine = 0.94F;
    const Vector3f away = light - wanted.center();
    const float radius = std::max(wanted.diagonal().norm() / 2, 0.01F * span);
    const float sine = radius / std::max(away.norm(), radius / widestSine);
    const float slope =
        1.1F * (lamp.beam ? static_cast<float>(std::tan(lamp.beam->outer)) : sine / std::sqrt(1 - sine * sine));
    const float nearest = std::max(0.5F * (away.norm() - radius), 0.02F * radius);
    const float farthest = away.norm() + 2 * radius;
    Eigen::Matrix4f lens = Eigen::Matrix4f::Zero();
    lens(0, 0) = lens(1, 1) = 1 / slope;
    lens(2, 2) = (farthest + nearest) / (farthest - nearest);
    lens(2, 3) = -2 * farthest * nearest / (farthest - nearest);
    lens(3, 2) = 1;

    const Eigen::Isometry3f axes = lightAxes(lamp.beam                      ? Vector3f(-lamp.beam->axis.cast<float>())
                                             : away.norm() > 0.01F * radius ? away.normalized()
                                                                            : Vector3f(0, 1, 0));
    return {.toClip = lens * (axes * Eigen::Translation3f(-light)).matrix(),
            .texel = 2 * slope / static_cast<float>(quality.shadowSize),
            .groundArea = QRect({}, view.size)};
}

} // namespace

std::vector<ShadowFit> fitShadows(std::span<const AlignedBox3f> bodies, const View &view, const Quality &quality)
{
    std::vector<ShadowFit> fits;
    fits.reserve(view.lighting.shadows);
    for (const Lamp &lamp : std::span(view.lighting.lamps).first(view.lighting.shadows)) {
        ShadowFit &fit =
            fits.emplace_back(lamp.place.w() > 0 ? fitCone(bodies, lamp, view, quality)
                                                 : fitParallel(bodies, lamp.place.head<3>(), view, quality));
        fit.toTexture =
            Eigen::Affine3f(Eigen::Translation3f(0.5F, 0.5F, 0.5F) * Eigen::Scaling(0.5F)).matrix() * fit.toClip;
    }
    return fits;
}

} // namespace marey::render
