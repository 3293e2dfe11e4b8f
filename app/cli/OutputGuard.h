#pragma once

#include "app/cli/Command.h"

#include <QSet>

#include <map>
#include <set>

namespace marey::cli {

/// Whether each output is named by the user, or is one of many that are named after their inputs.
enum class Scope { OneFile, Batch };

/// Keeps a run from writing over what it reads, and over what a slip of the hand would: `marey fix *.bvh` takes the
/// second take for the output. Files and folders are known by whatever name or link they are reached.
class OutputGuard
{
public:
    /// `companions` are other files that the run reads, such as a path. It finds the inputs' skeletons itself.
    OutputGuard(const Invocation &call, const QStringList &inputs, Scope scope, const QStringList &companions = {});

    /// Empty unless the run reads this file. --force does not change that.
    QString whyNever(const QString &output) const;
    /// Fails, unless --force is given, if a file is there that lies in an input's folder, and either has an input's
    /// extension or is met by a batch.
    Result<> mayReplace(const QString &output) const;
    /// The same, but a file that holds just what `write` gives may be replaced too, so that a command can be repeated.
    /// To find out, `write` may be called with a scratch path.
    Result<> mayReplace(const QString &output, const std::function<Result<>(const QString &path)> &write) const;
    /// Whether --force is given, and the run does not read this file.
    bool isForced(const QString &output) const { return m_forced && whyNever(output).isEmpty(); }

private:
    /// A device and an inode.
    using Identity = std::pair<quint64, quint64>;

    static std::optional<Identity> identityOf(const QString &path);

    bool m_forced;
    Scope m_scope;
    std::map<Identity, QString> m_read;
    std::set<Identity> m_folders;
    /// In lower case.
    QSet<QString> m_extensions;
};

/// --force, which a command must have to make an OutputGuard.
QCommandLineOption forceOption();

} // namespace marey::cli
