#pragma once

#include "model/document/Workspace.h"
#include "model/eval/characters/Gaits.h"

#include <QTreeWidget>

namespace marey::clips {

/// The idles, walks and runs that were found in the clips of a character on a path, each with a switch. It hides itself
/// for any other character.
class GaitList : public QTreeWidget
{
    Q_OBJECT

public:
    GaitList(document::Workspace &workspace, QWidget *parent);

    /// `character` may be Scene::noNode.
    void setCharacter(int character);

    QSize sizeHint() const override { return {240, 140}; }

private:
    void addRow(const eval::OfferedGait &gait);

    document::Workspace &m_workspace;
    std::shared_ptr<const eval::Locomotion> m_shown;
    /// By row.
    std::vector<const eval::OfferedGait *> m_gaits;
};

} // namespace marey::clips
