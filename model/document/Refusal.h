#pragma once

#include "model/document/Workspace.h"

namespace marey::document {

/// Makes the edit an undo step, or says in a message why there is none. Returns whether there was an edit.
inline bool applyOrSay(Workspace &workspace, const QString &stepName, const Result<scene::Scene> &edited)
{
    if (edited)
        workspace.document().apply(stepName, *edited);
    else
        emit workspace.message(Workspace::tr("%1 did nothing: %2.").arg(stepName, edited.error().cause));
    return static_cast<bool>(edited);
}

} // namespace marey::document
