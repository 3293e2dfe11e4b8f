#pragma once

#include "model/document/Jobs.h"
#include "model/document/Playback.h"

namespace marey::gui {

/// One open document, and all that its windows share.
struct Session {
    explicit Session(const eval::Context &context) : document(context), workspace(document), playback(workspace) {}

    document::Document document;
    document::Workspace workspace;
    document::Playback playback;
    document::Jobs jobs;
};

} // namespace marey::gui
