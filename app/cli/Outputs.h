#pragma once

#include "app/cli/Batch.h"

#include <map>

/// Keeps a run from writing over what it reads, or over what it has written.
namespace marey::cli {

/// The files that a run reads, by whatever name or link they are reached.
class Inputs
{
public:
    /// An AMC brings its skeleton.
    Inputs(const QStringList &paths, const io::ReadOptions &options);

    /// Empty unless the output is one of them.
    QString whyNotWrite(const QString &output) const;

private:
    /// Paths, by device and inode.
    std::map<std::pair<quint64, quint64>, QString> m_files;
};

/// Gives each task an output in `folder`, named after its input. Of several that would be the same file on any system,
/// the later ones are numbered, with a note. A task that would replace an input is refused.
void nameOutputs(std::vector<Task> &tasks, const QString &folder, const QString &extension,
                 const io::ReadOptions &options);

} // namespace marey::cli
