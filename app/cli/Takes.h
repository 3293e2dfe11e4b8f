#pragma once

#include "app/cli/Command.h"
#include "model/edit/clips/Retarget.h"

namespace marey::cli {

/// What `marey retarget` does to each of its motions.
struct Retargeting {
    /// The scene with the character, and its index there.
    scene::Scene scene;
    int character = 0;
    /// Of --source-map.
    std::map<QString, QString> sourceParts;
    eval::Context context;
};

/// One clip of a file, on the character.
struct Take {
    QString file;
    QString name;
    /// Empty if it failed.
    scene::ClipPtr clip;
    animation::retarget::Quality quality;
    QString error;
};

/// Each of the input's clips, or the one that --clip names; or its whole animation, if that is more than a clip. It
/// reports warnings and failures, and gives at least one take.
std::vector<Take> retargetInput(const Invocation &call, const Retargeting &job);

/// The table of --report.
QByteArray tableOf(const std::vector<Take> &takes);

} // namespace marey::cli
