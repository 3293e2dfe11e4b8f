#pragma once

#include "model/document/Workspace.h"
#include "model/paths/Ground.h"
#include "model/paths/Path.h"
#include "widgets/viewport/overlay/Screen.h"

class QPainter;

namespace marey::viewport {

/// The selected path's points and velocity handles, as a camera sees them.
class PathHandles
{
public:
    /// A handle's end is where its point's velocity would lead in this time.
    static constexpr double handleSeconds = 0.5;

    struct Part {
        int point = 0;
        bool isVelocity = false;

        bool operator==(const Part &) const = default;
    };

    /// Empty unless a path that has points is selected and shown.
    static std::optional<PathHandles> of(document::Workspace &workspace, const Screen &screen);

    const kinematics::Transform &toWorld() const { return m_toWorld; }
    /// In the world.
    Vector3 placeOf(const Part &part) const;

    /// The nearest within a few pixels.
    std::optional<Part> partAt(const QPointF &pointer) const;
    /// The path's time where the curve passes within a few pixels.
    std::optional<double> timeAt(const QPointF &pointer) const;

    void paint(QPainter &painter, const std::optional<Part> &lit) const;

private:
    PathHandles() = default;

    /// From the path's axes to the world, and onto any ground.
    Vector3 shownAt(const Vector3 &place) const;
    bool showsHandle(int point) const;
    void paintPoint(QPainter &painter, int point, bool isLit) const;

    PathPoints m_points;
    animation::Path m_spline;
    kinematics::Transform m_toWorld;
    animation::Terrain m_terrain;
    std::optional<int> m_selected;
    Screen m_screen;
};

} // namespace marey::viewport
