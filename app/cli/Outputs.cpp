#include "app/cli/Outputs.h"

#include "model/io/acclaim/SkeletonFinder.h"

#include <QDir>
#include <QSet>

namespace marey::cli {

namespace {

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
    if (output.endsWith(".amc", Qt::CaseInsensitive))
        destinations << destinationOf(io::acclaim::ownSkeletonPath(output));
    return destinations;
}

} // namespace

void nameOutputs(std::vector<Task> &tasks, const QString &folder, const QString &extension, const OutputGuard &guard)
{
    const auto pathFor = [&](const Task &task, const QString &number) {
        return QDir(folder).filePath(QFileInfo(task.input).completeBaseName() + number + '.' + extension);
    };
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
        task.refusal = guard.whyNever(task.output);
        if (task.refusal.isEmpty() && !claim(task.output))
            clashing.push_back(&task);
    }
    QHash<QString, int> lastNumbers;
    for (Task *task : clashing) {
        const QString wanted = task->output;
        int &number = lastNumbers[wanted];
        number = std::max(number, 1);
        do {
            task->output = pathFor(*task, QString("-%1").arg(++number));
        } while (!guard.whyNever(task->output).isEmpty() || !claim(task->output));
        note({QString("another input goes to %1, so this one goes to %2").arg(wanted, task->output), task->input});
    }
}

} // namespace marey::cli
