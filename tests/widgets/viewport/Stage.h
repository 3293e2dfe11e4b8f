#pragma once

#include "model/eval/Frame.h"
#include "tests/support/Input.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/viewport/ViewportWidget.h"

namespace marey::test {

/// A viewport that looks at the origin from +Z, orthographically, at 100 pixels a metre.
struct Stage {
    using Vector3 = kinematics::Vector3;

    Stage(const scene::Scene &scene, const QStringList &selected) : start(scene), document(catalog(), scene)
    {
        view.resize(600, 400);
        activate(view);
        document::Selection selection;
        for (const QString &name : selected)
            selection.nodes.emplace_back(name);
        workspace.setSelection(selection);
        look(Vector3::Zero(), 0, 0);
    }

    void look(const Vector3 &target, double yaw, double pitch, double pixelsPerMetre = 100,
              render::Projection projection = render::Projection::Orthographic)
    {
        render::Orbit orbit{.target = target, .yaw = yaw, .pitch = pitch, .distance = 1, .projection = projection};
        orbit.distance = view.height() / pixelsPerMetre / orbit.camera().span();
        view.setFollowsSelection(false);
        view.setOrbit(orbit);
    }

    QPointF middle() const { return QRectF(view.rect()).center(); }
    QPointF at(const Vector3 &point) const { return view.project(point).value_or(QPointF(-1, -1)); }
    /// From a point measured from the middle of the picture.
    void dragBy(const QPointF &from, const QPointF &by, Qt::KeyboardModifiers keys = {})
    {
        drag(view, middle() + from, middle() + from + by, Qt::LeftButton, keys);
    }
    /// Anticlockwise round the middle of the picture, between angles in degrees.
    void dragRound(double radius, double from, double to, Qt::KeyboardModifiers keys = {})
    {
        const auto on = [&](double degrees) {
            const double angle = kinematics::toRadians(degrees);
            return middle() + radius * QPointF(std::cos(angle), -std::sin(angle));
        };
        press(view, on(from), Qt::LeftButton, keys);
        for (int step = 1; step <= 12; ++step)
            moveTo(view, on(std::lerp(from, to, step / 12.0)), keys);
        release(view, on(to), keys);
    }

    const scene::Node &node(const QString &name) const { return *workspace.scene().find(NodeId(name)); }
    kinematics::Transform world(const QString &name) const
    {
        return workspace.frame().world(workspace.scene().indexOf(NodeId(name)));
    }
    Vector3 place(const QString &name) const { return world(name).translation(); }
    double value(const QString &name, const QString &which) const { return workspace.value(channel(name, which)); }

    /// The channels whose still values are not what they were at the start, sorted.
    QString changed() const
    {
        QStringList names;
        for (const scene::NodePtr &was : start.nodes()) {
            const scene::NodeKind &kind = catalog().kindOf(*was);
            for (const scene::ChannelSpec &spec : kind.channels()) {
                if (kind.stillValue(*was, spec) != kind.stillValue(node(was->name), spec))
                    names << was->name + '.' + spec.name;
            }
        }
        names.sort();
        return names.join(' ');
    }

    QImage overlay() const
    {
        QImage image(view.size(), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        view.findChild<QWidget *>("overlay")->render(&image, {}, {}, {});
        return image;
    }
    bool isMarked(const Vector3 &point) const { return overlay().pixelColor(at(point).toPoint()).alpha() > 0; }

    scene::Scene start;
    document::Document document;
    document::Workspace workspace{document};
    viewport::ViewportWidget view{workspace};
};

} // namespace marey::test
