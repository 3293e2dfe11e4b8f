#include "app/cli/Outputs.h"

#include "model/io/acclaim/SkeletonFinder.h"

#include <QDir>
#include <QSet>

#include <sys/stat.h>

namespace marey::cli {

using namespace scene;

namespace {

std::optional<std::pair<quint64, quint64>> identityOf(const QString &path)
{
    struct stat status{};
    if (stat(QFile::encodeName(path), &status) != 0 || !S_ISREG(status.st_mode))
        return std::nullopt;
    return std::pair<quint64, quint64>(status.st_dev, status.st_ino);
}

bool isAmc(const QString &path)
{
    return path.endsWith(".amc", Qt::CaseInsensitive);
}

/// Where a write to the path lands, spelled so that file systems that ignore case agree. It need not exist yet.
QString destinationOf(const QString &path)
{
    constexpr int maxLinks = 40;
    QFileInfo file(path);
    for (int link = 0; link < maxLinks && file.isSymLink(); ++link)
        file = QFileInfo(file.symLinkTarget());
    return (file.dir().canonicalPath() + '/' + file.fileName()).normalized(QString::NormalizationForm_C).toCaseFolded();
}

QSet<QString> destinationsOf(const QString &output)
{
    QSet<QString> destinations{destinationOf(output)};
    if (isAmc(output))
        destinations << destinationOf(output.chopped(3) + "asf");
    return destinations;
}

} // namespace

Inputs::Inputs(const QStringList &paths, const io::ReadOptions &options)
{
    QStringList all = paths + QStringList{options.skeleton};
    for (const QString &path : paths) {
        if (!isAmc(path) || !options.skeleton.isEmpty())
            continue;
        if (const Result<QString> skeleton = options.skeletons->skeletonOf(path))
            all << *skeleton;
    }
    for (const QString &path : all) {
        if (const auto identity = identityOf(path))
            m_files.emplace(*identity, path);
    }
}

QString Inputs::whyNotWrite(const QString &output) const
{
    // The ASF beside an AMC needs no such care: one that exists is never written to.
    const auto identity = identityOf(output);
    if (!identity || !m_files.contains(*identity))
        return {};
    return QString("writing %1 would replace the input %2; write to another name or folder")
        .arg(output, m_files.at(*identity));
}

void nameOutputs(std::vector<Task> &tasks, const QString &folder, const QString &extension,
                 const io::ReadOptions &options)
{
    const auto pathFor = [&](const Task &task, const QString &number) {
        return QDir(folder).filePath(QFileInfo(task.input).completeBaseName() + number + '.' + extension);
    };
    QStringList paths;
    for (const Task &task : tasks)
        paths << task.input;
    const Inputs inputs(paths, options);

    QSet<QString> taken;
    const auto claim = [&](const QString &output) {
        const QSet<QString> destinations = destinationsOf(output);
        if (taken.intersects(destinations))
            return false;
        taken += destinations;
        return true;
    };
    // Plain names are given out first, so that "walk-2" goes to the input of that name.
    std::vector<Task *> clashing;
    for (Task &task : tasks) {
        if (!task.refusal.isEmpty())
            continue;
        task.output = pathFor(task, {});
        task.refusal = inputs.whyNotWrite(task.output);
        if (task.refusal.isEmpty() && !claim(task.output))
            clashing.push_back(&task);
    }
    for (Task *task : clashing) {
        const QString wanted = task->output;
        int number = 1;
        do {
            task->output = pathFor(*task, QString("-%1").arg(++number));
        } while (!inputs.whyNotWrite(task->output).isEmpty() || !claim(task->output));
        note({QString("another input goes to %1, so this one goes to %2").arg(wanted, task->output), task->input});
    }
}

} // namespace marey::cli
