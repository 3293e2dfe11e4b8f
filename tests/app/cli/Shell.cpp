#include "tests/app/cli/Shell.h"

#include "tests/support/Support.h"

#include <QDir>

namespace marey::test {

QStringList Shell::files() const
{
    return QDir(m_folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

void Shell::start(QProcess &process, const QString &line) const
{
    // Shared, so that shaders are compiled once.
    static const QTemporaryDir cache;
    QProcessEnvironment environment;
    environment.insert("PATH", buildPath({}) + ':' + qEnvironmentVariable("PATH"));
    environment.insert("HOME", home());
    environment.insert("XDG_CACHE_HOME", cache.path());
    environment.insert("LC_ALL", "C.UTF-8");
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_folder.path());
    process.start("bash", {"-o", "pipefail", "-c", line});
}

Shell::Outcome Shell::run(const QString &line) const
{
    QProcess process;
    start(process, line);
    const int status = exitStatusOf(process);
    return {status, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace marey::test
