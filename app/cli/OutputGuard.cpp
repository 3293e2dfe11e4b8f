#include "app/cli/OutputGuard.h"

#include "model/io/acclaim/SkeletonFinder.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <sys/stat.h>

namespace marey::cli {

using namespace scene;

namespace {

/// The file as it is named, and where any links lead.
std::array<QFileInfo, 2> namedAndLinked(const QString &path)
{
    const QFileInfo named(path);
    return {named, QFileInfo(named.canonicalFilePath())};
}

bool holdTheSame(const QString &onePath, const QString &otherPath)
{
    constexpr qint64 bytesPerRead = 1 << 16;
    QFile one(onePath);
    QFile other(otherPath);
    if (!one.open(QIODevice::ReadOnly) || !other.open(QIODevice::ReadOnly) || one.size() != other.size())
        return false;
    while (!one.atEnd()) {
        const QByteArray bytes = one.read(bytesPerRead);
        if (bytes.isEmpty() || bytes != other.read(bytesPerRead))
            return false;
    }
    return true;
}

} // namespace

OutputGuard::OutputGuard(const Invocation &call, const QStringList &inputs, Scope scope, const QStringList &companions)
    : m_forced(call.parser.isSet("force")), m_scope(scope)
{
    const io::ReadOptions &options = call.readOptions;
    QStringList read = inputs + companions + QStringList{options.skeleton};
    for (const QString &input : inputs) {
        if (!QFileInfo(input).isFile())
            continue;
        for (const QFileInfo &file : namedAndLinked(input)) {
            if (const std::optional<Identity> folder = identityOf(file.path()))
                m_folders.insert(*folder);
            m_extensions << file.suffix().toLower();
        }
        // `marey fix *` names a skeleton first, and then its take.
        if (m_extensions.contains("asf"))
            m_extensions << "amc";
        if (!input.endsWith(".amc", Qt::CaseInsensitive) || !options.skeleton.isEmpty())
            continue;
        if (const Result<QString> skeleton = options.skeletons->skeletonOf(input))
            read << *skeleton;
    }
    for (const QString &path : std::as_const(read)) {
        if (const std::optional<Identity> identity = identityOf(path))
            m_read.emplace(*identity, path);
    }
}

/// Empty for a pipe or a device, which a write does not replace.
std::optional<OutputGuard::Identity> OutputGuard::identityOf(const QString &path)
{
    struct stat status{};
    if (stat(QFile::encodeName(path), &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return std::nullopt;
    return Identity(status.st_dev, status.st_ino);
}

QString OutputGuard::whyNever(const QString &output) const
{
    const std::optional<Identity> identity = identityOf(output);
    if (!identity || !m_read.contains(*identity))
        return {};
    return QString("writing %1 would replace the input %2; write to another name or folder")
        .arg(output, m_read.at(*identity));
}

Result<> OutputGuard::mayReplace(const QString &output) const
{
    // An empty file, such as mktemp makes, has nothing to lose.
    if (const QFileInfo file(output); m_forced || !file.isFile() || file.size() == 0)
        return {};
    for (const QFileInfo &file : namedAndLinked(output)) {
        const std::optional<Identity> folder = identityOf(file.path());
        if (folder && m_folders.contains(*folder) &&
            (m_scope == Scope::Batch || m_extensions.contains(file.suffix().toLower()))) {
            return Diagnostic{"a different file of this name lies beside an input, so it is kept; write to another "
                              "name or folder, or replace it with --force",
                              output};
        }
    }
    return {};
}

Result<> OutputGuard::mayReplace(const QString &output, const std::function<Result<>(const QString &)> &write) const
{
    Result<> allowed = mayReplace(output);
    if (allowed)
        return allowed;
    const QTemporaryDir scratch;
    const QString trial = scratch.filePath(QFileInfo(output).fileName());
    return scratch.isValid() && write(trial) && holdTheSame(trial, output) ? Result<>() : allowed;
}

QCommandLineOption forceOption()
{
    return {"force", "Replaces a file that would be kept because it lies beside an input; never an input itself."};
}

} // namespace marey::cli
