#pragma once

#include "widgets/viewport/gizmo/Grip.h"
#include "widgets/viewport/gizmo/Subject.h"
#include "widgets/viewport/tools/ToolSettings.h"

#include <QColor>

namespace marey::viewport {

/// One part of a gizmo: a shape to drag, and what dragging it does.
struct Handle {
    using Apply = std::function<void(const Subject &, const Vector3 &amount, document::ChannelValues &)>;

    /// The same from frame to frame, and unique within its gizmo. The readout starts with it.
    QString name;
    QColor color;
    GripPtr grip;
    /// Gives the values for the grip's amount. It is called for each subject, and passes over those that it does not
    /// suit.
    Apply apply;
    /// Set if it drives just one channel of the gizmo's node.
    QString channel = {};
};

/// The handles that a tool offers for a selection, at one frame and from one camera. It sits on the last subject.
struct Gizmo {
    Gizmo(const eval::Frame &frame, const document::Selection &selection, const ToolSettings &settings,
          const Screen &screen);

    /// Null if there is none.
    Handle *find(const QString &name);
    /// The name of the nearest within a few pixels; empty if there is none.
    QString nameAt(const QPointF &point) const;

    std::vector<Subject> subjects;
    /// Later ones lie on top.
    std::vector<Handle> handles;
    /// For the undo step.
    QString verb;
    /// Why the handles are not those that the tool's name suggests.
    QString note;
};

/// The handles that allow a joint its own motion, unless it is a ball joint.
std::vector<Handle> jointHandles(const Subject &joint, const Screen &screen);

} // namespace marey::viewport
