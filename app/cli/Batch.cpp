#include "app/cli/Batch.h"

#include "app/cli/Meter.h"
#include "app/cli/Outputs.h"
#include "model/io/Files.h"

#include <QDir>
#include <QMutex>
#include <QSet>
#include <QThreadPool>

#include <cstdio>
#include <filesystem>

namespace marey::cli {

using namespace scene;

namespace {

/// Skeletons and tables lie beside motions, and are not meant when a folder is named.
bool isMotion(const QString &path)
{
    const io::Format *format = io::formatOf(path);
    return format && format->canRead() && !QStringList{"asf", "csv", "obj"}.contains(format->extensions.front());
}

/// Without the hidden ones. QDir would leave out a name that is not UTF-8, and say nothing.
QStringList filesIn(const QDir &folder)
{
    QStringList names;
    std::error_code error;
    for (const auto &entry : std::filesystem::directory_iterator(folder.filesystemPath(), error)) {
        const QString name = QFile::decodeName(entry.path().filename().c_str());
        if (entry.is_regular_file(error) && !name.startsWith('.'))
            names << name;
    }
    names.sort();
    return names;
}

/// A model that lies beside a take of its name is taken for that take's export.
QStringList motionsIn(const QDir &folder)
{
    QStringList names = filesIn(folder);
    names.removeIf(std::not_fn(isMotion));
    const auto isModel = [](const QString &name) {
        return QStringList{"fbx", "glb", "gltf", "vrm", "vrma"}.contains(QFileInfo(name).suffix().toLower());
    };
    QSet<QString> takes;
    for (const QString &name : std::as_const(names)) {
        if (!isModel(name))
            takes << QFileInfo(name).completeBaseName();
    }
    names.removeIf(
        [&](const QString &name) { return isModel(name) && takes.contains(QFileInfo(name).completeBaseName()); });
    return names;
}

/// Progress on standard error: one line that is rewritten on a terminal, and otherwise a line for each file.
class Tally
{
public:
    explicit Tally(std::size_t total) : m_total(total)
    {
        m_clock.start();
        show(m_inPlace ? count() : QString());
    }

    void add(const Task &task, Status status, const QString &messages)
    {
        const QMutexLocker lock(&m_mutex);
        ++m_done;
        const QString outcome = status != Status::Done ? ": failed" : task.output.isEmpty() ? "" : " -> " + task.output;
        show(messages + count() + (m_inPlace ? QString() : ' ' + printable(task.input + outcome) + '\n'));
    }

    void end(const QString &summary) const { show("marey: " + summary + '\n'); }

private:
    QString count() const
    {
        constexpr int width = 30;
        const QString numbers = QString("[%1/%2]").arg(m_done).arg(m_total);
        const QString bar(static_cast<int>(width * m_done / std::max<std::size_t>(m_total, 1)), '#');
        const QString left =
            timeLeft(1e-3 * static_cast<double>(m_clock.elapsed()),
                     static_cast<double>(m_done) / static_cast<double>(std::max<std::size_t>(m_total, 1)));
        return m_inPlace ? bar.leftJustified(width, '.') + ' ' + numbers + (left.isEmpty() ? left : ' ' + left)
                         : numbers;
    }

    void show(const QString &text) const { std::fputs(((m_inPlace ? "\r\033[K" : "") + text).toUtf8(), stderr); }

    bool m_inPlace = showsStatus();
    QElapsedTimer m_clock;
    std::size_t m_total;
    std::size_t m_done = 0;
    QMutex m_mutex;
};

QString summaryOf(const std::vector<Task> &tasks, const std::vector<Status> &statuses, const QString &pastTense)
{
    QStringList failed;
    for (std::size_t at = 0; at < tasks.size(); ++at) {
        if (statuses[at] != Status::Done)
            failed << printable(tasks[at].input);
    }
    QString summary = QString("%1 %2 of %3 %4")
                          .arg(pastTense)
                          .arg(std::ssize(tasks) - failed.size())
                          .arg(tasks.size())
                          .arg(tasks.size() == 1 ? "file" : "files");
    if (!failed.isEmpty())
        summary += QString("; %1 failed:\n  ").arg(failed.size()) + failed.join("\n  ");
    return summary;
}

Status writeOne(Invocation call, const std::function<Status(const Invocation &)> &work, const QStringList &companions)
{
    const bool toFolder =
        call.output().endsWith('/') || (QFileInfo(call.output()).isDir() && !io::formatOf(call.output()));
    if (call.operands.size() > 2 || toFolder)
        return wrongUsage(call.command + " takes IN OUT, or IN... DIRECTORY/ --to EXT", call.command);
    if (const Result<> writable = io::checkWritable(call.output()); !writable) {
        const bool isTable = call.output().endsWith(".csv", Qt::CaseInsensitive);
        return wrongUsage(writable.error().toString() + (isTable ? "; for a table, use curves or positions" : ""),
                          call.command);
    }
    const OutputGuard guard(call, {call.input()}, Scope::OneFile, companions);
    call.guard = &guard;
    const QString refusal = guard.whyNever(call.output());
    return refusal.isEmpty() ? work(call) : fail({refusal}, call.input());
}

} // namespace

std::vector<Task> tasksFor(const QStringList &paths)
{
    std::vector<Task> tasks;
    QSet<QString> seen;
    for (const QString &path : paths) {
        QStringList files;
        if (const QDir folder(path); folder.exists()) {
            for (const QString &name : motionsIn(folder))
                files << folder.filePath(name);
            if (files.isEmpty())
                tasks.push_back({.input = path, .refusal = "there is no scene or motion directly in this folder"});
        } else {
            files << path;
        }
        for (const QString &file : files) {
            const QFileInfo info(file);
            const QString place = info.exists() ? info.dir().canonicalPath() + '/' + info.fileName() : file;
            if (!seen.contains(place))
                tasks.push_back({file});
            seen.insert(place);
        }
    }
    return tasks;
}

QStringList inputsOf(const std::vector<Task> &tasks)
{
    QStringList inputs;
    for (const Task &task : tasks)
        inputs << task.input;
    return inputs;
}

Status runTasks(const Invocation &call, const std::vector<Task> &tasks, const QString &pastTense,
                const std::function<Status(const Invocation &, std::size_t)> &work)
{
    std::vector<Status> statuses(tasks.size());
    Tally tally(tasks.size());
    QThreadPool pool;
    for (std::size_t at = 0; at < tasks.size(); ++at) {
        pool.start([&, at] {
            const Task &task = tasks[at];
            Invocation own = call;
            own.operands = QStringList{task.input, task.output};
            const QString messages = messagesOf(
                [&] { statuses[at] = task.refusal.isEmpty() ? work(own, at) : fail({task.refusal}, task.input); });
            tally.add(task, statuses[at], messages);
        });
    }
    pool.waitForDone();
    tally.end(summaryOf(tasks, statuses, pastTense));
    return std::ranges::count(statuses, Status::Done) == std::ssize(tasks) ? Status::Done : Status::Failed;
}

std::vector<Operand> batchOperands()
{
    Operand input = inputOperand();
    input.help += " With --to, any number of them, or folders.";
    input.repeats = true;
    return {
        input,
        {"OUT", "The file to write: .anim, .bvh, .amc, .npz, .fbx, .glb, .gltf, .vrm or .vrma. With --to, a folder."}};
}

QList<QCommandLineOption> outputOptions()
{
    return {{"to", "Writes each IN, or each motion in a folder IN, into the folder OUT in this format.", "EXT"},
            forceOption()};
}

Status writeEach(const Invocation &call, const QString &pastTense,
                 const std::function<Status(const Invocation &)> &work, const QStringList &companions)
{
    if (!call.parser.isSet("to"))
        return writeOne(call, work, companions);
    QString extension = call.parser.value("to").toLower();
    extension.remove(0, extension.startsWith('.') ? 1 : 0);
    if (const Result<> writable = io::checkWritable("any." + extension); !writable)
        return wrongUsage(writable.error().cause, call.command);
    // `marey convert *.amc --to glb` ends in a take.
    const QString folder = call.output();
    if (const QFileInfo last(folder); !last.isDir() && (last.exists() || io::formatOf(folder)))
        return wrongUsage(QString("with --to, the last name must be a folder, and %1 is not").arg(folder),
                          call.command);
    if (!QDir().mkpath(folder))
        return fail({"cannot make this folder"}, folder);

    std::vector<Task> tasks = tasksFor(call.operands.first(call.operands.size() - 1));
    const OutputGuard guard(call, inputsOf(tasks), Scope::Batch, companions);
    nameOutputs(tasks, folder, extension, guard);
    Invocation guarded = call;
    guarded.guard = &guard;
    return runTasks(guarded, tasks, pastTense, [&](const Invocation &own, std::size_t) { return work(own); });
}

} // namespace marey::cli
