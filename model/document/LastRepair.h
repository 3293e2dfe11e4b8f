#pragma once

#include "model/document/Workspace.h"
#include "model/eval/characters/Check.h"

namespace marey::eval {
class CompiledScene;
}

namespace marey::document {

/// A character's motion before and after a repair.
struct Comparison {
    /// The undo step's name.
    QString step;
    NodeId character;
    std::shared_ptr<const eval::CompiledScene> original;
    scene::Scene repaired;
    /// Seconds by which a pose came later in the original, from whose start a T-pose was dropped.
    double delay = 0;
    eval::CheckReport before;
    eval::CheckReport after;
    eval::RepairEffect effect;
    /// What is left needs this many centimetres of Max move; 0 if no more would help.
    int centimetresNeeded = 0;
};

/// The latest repair, for as long as its result is the scene: an undo or another edit takes it away, and a redo brings
/// it back. All views of a workspace share one.
class LastRepair : public QObject
{
    Q_OBJECT

public:
    static LastRepair &of(Workspace &workspace);

    /// Null if there is none.
    const Comparison *comparison() const { return m_holds ? m_comparison.get() : nullptr; }
    /// Makes the repaired scene current, as one undo step.
    void apply(Comparison comparison);

    /// Whether viewports draw the original.
    bool showsGhost() const { return m_showsGhost; }
    void setShowsGhost(bool shows);

signals:
    void changed();
    void showsGhostChanged();

private:
    explicit LastRepair(Workspace &workspace);

    void follow();

    Document &m_document;
    std::unique_ptr<Comparison> m_comparison;
    bool m_holds = false;
    bool m_showsGhost = false;
};

} // namespace marey::document
