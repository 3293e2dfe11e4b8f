#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace marey::test {

/// Runs lines as a user would type them: in bash, in a scratch folder, with no display, and with `marey` on the path.
class Shell
{
public:
    struct Outcome {
        /// -1 if it was killed, or hung.
        int status = -1;
        QString out;
        QString errors;
    };

    QString path(const QString &name) const { return m_folder.filePath(name); }
    /// Those of the scratch folder, hidden ones too.
    QStringList files() const;
    /// Where the program keeps its settings and caches.
    QString home() const { return m_home.path(); }

    void start(QProcess &process, const QString &line) const;
    Outcome run(const QString &line) const;

private:
    QTemporaryDir m_folder;
    QTemporaryDir m_home;
};

} // namespace marey::test
