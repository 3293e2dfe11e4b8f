#pragma once

#include "model/document/Workspace.h"
#include "model/eval/Frame.h"
#include "widgets/viewport/overlay/Screen.h"

class QPainter;

namespace marey::viewport {

/// The paths that the selected nodes take through the world. A frame is evaluated once, until the scene or the
/// selection changes.
class Trails : public QObject
{
public:
    Trails(const document::Workspace &workspace, QObject *parent);

    /// The marked frames or, if they are many, those of them round the playhead.
    FrameRange frames() const;
    /// For each of the nodes that were selected last: where it is, or its tip if it is a bone with no children.
    const std::vector<Vector3> &placesAt(int frame);

    /// A key of a traced node or of an ancestor, since those shape its path as much as its own.
    struct KeyMark {
        int node = 0;
        int frame = 0;
        Vector3 place;
    };

    std::vector<KeyMark> keyMarks();

    void paint(QPainter &painter, const Screen &screen);

private:
    std::vector<int> nodes() const;

    const document::Workspace &m_workspace;
    eval::Frame m_frame;
    std::map<int, std::vector<Vector3>> m_places;
};

} // namespace marey::viewport
