#pragma once

#include "widgets/graph/CurvePlot.h"
#include "widgets/graph/GraphModel.h"
#include "widgets/graph/tools/KeyDrag.h"

namespace marey::graph {

/// The end of one handle of a selected key.
struct HandleSpot {
    ChannelRef channel;
    scene::Key key;
    /// -1 for the handle that arrives, 1 for the one that leaves.
    int side = 1;
    QPointF keyAt;
    QPointF at;
    /// The slope of a handle that is drawn `rise` pixels down for each pixel to the right is `rise * gain - bias`.
    double gain = 1;
    double bias = 0;
    /// The pixels from its key to the neighbour on its side; zero if there is none.
    double span = 0;
};

/// Adds the handles of the curve's selected keys, if its type uses slopes.
void findHandles(const CurvePlot &plot, const GraphModel &model, std::vector<HandleSpot> &spots);

/// Turns a handle, and sets its length if it is weighted. The other turns with it, unless the key is broken or Ctrl
/// breaks it.
class HandleTool : public KeyDrag
{
public:
    HandleTool(GraphModel &model, HandleSpot handle, QPointF from);

protected:
    edit::KeyEdit dragged(const scene::Scene &start, const edit::KeySet &keys, QPointF by,
                          Qt::KeyboardModifiers modifiers) override;

private:
    HandleSpot m_handle;
};

} // namespace marey::graph
