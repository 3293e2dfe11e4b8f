#pragma once

#include "model/document/MotionCommands.h"
#include "widgets/common/Actions.h"

#include <QMenu>

namespace marey::gui {

/// Adds a command on the current character. With none, it asks for one.
inline void addCharacterAction(QMenu &menu, document::Workspace &workspace, const common::ActionSpec &spec,
                               const std::function<void(const NodeId &)> &run)
{
    menu.addAction(common::makeAction(&menu, spec, [&workspace, run] {
        if (const NodeId character = document::currentCharacter(workspace); !character.isEmpty())
            run(character);
        else
            emit workspace.message(QObject::tr("Select a character first."));
    }));
}

} // namespace marey::gui
