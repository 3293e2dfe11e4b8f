#pragma once

namespace marey::viewport {

/// What a left drag on the selection does.
enum class ToolMode { Select, Move, Rotate, Scale, Ik };

/// One viewport's choices.
struct ToolSettings {
    ToolMode mode = ToolMode::Move;
    bool usesLocalAxes = false;
    bool snaps = false;
    /// Joints get the gizmos of plain nodes, to be put in place rather than posed.
    bool rigs = false;
    bool showsTrails = false;
};

} // namespace marey::viewport
