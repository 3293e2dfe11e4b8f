#include "model/io/Files.h"

#include "model/io/Failure.h"
#include "model/io/Foreign.h"
#include "model/io/SetUp.h"
#include "model/io/acclaim/Acclaim.h"
#include "model/io/anim/Anim.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/csv/Import.h"
#include "model/io/fbx/Fbx.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/numpy/Numpy.h"
#include "model/io/obj/Obj.h"

#include <QFileInfo>
#include <QSaveFile>

namespace marey::io {

using namespace scene;

namespace {

Diagnostic unsupported(const QString &path, const QString &verb, bool (Format::*can)() const)
{
    QStringList known;
    for (const Format &format : formats()) {
        if ((format.*can)())
            known << '.' + format.extensions.join(", .");
    }
    const QString suffix = QFileInfo(path).suffix();
    const QString what = suffix.isEmpty() ? "a file with no extension" : '.' + suffix + " files";
    return {QString("Marey cannot %1 %2; it can %1 %3").arg(verb, what, known.join(", ")), path};
}

QByteArray firstBytes(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(4096) : QByteArray();
}

Result<> writeAndFlush(QFileDevice &file, const std::function<Result<>(QIODevice &)> &write)
{
    if (!file.open(QIODevice::WriteOnly))
        return Diagnostic{"cannot write: " + file.errorString()};
    Result<> written = withinMemory([&] { return write(file); });
    if (written ? file.flush() : file.error() == QFileDevice::NoError)
        return written;
    // Qt knows no cause for a write that partly fits on the disk. Trying the rest makes the system give one.
    file.flush();
    return Diagnostic{"cannot write: " + file.errorString()};
}

} // namespace

const std::vector<Format> &formats()
{
    static const std::vector<Format> all{
        {.name = "Marey scene",
         .extensions = {"anim"},
         .read = anim::read,
         .write = anim::write,
         .isNative = true,
         .holdsClips = true},
        {.name = "BVH motion", .extensions = {"bvh"}, .read = bvh::read, .write = bvh::write},
        {.name = "Acclaim motion",
         .extensions = {"amc"},
         .read = acclaim::readMotion,
         .writeFiles = acclaim::writePair},
        {.name = "Acclaim skeleton", .extensions = {"asf"}, .read = acclaim::readSkeleton},
        {.name = "glTF binary", .extensions = {"glb"}, .read = gltf::read, .write = gltf::write, .holdsClips = true},
        {.name = "glTF", .extensions = {"gltf"}, .read = gltf::read, .write = gltf::writeText, .holdsClips = true},
        {.name = "VRM avatar", .extensions = {"vrm"}, .read = gltf::read, .write = gltf::writeVrm, .holdsClips = true},
        {.name = "VRM animation", .extensions = {"vrma"}, .read = gltf::read, .write = gltf::writeVrma},
        {.name = "FBX", .extensions = {"fbx"}, .read = fbx::read, .write = fbx::write, .holdsClips = true},
        {.name = "NumPy archive", .extensions = {"npz"}, .read = numpy::read, .write = numpy::write},
        {.name = "NumPy array", .extensions = {"npy"}, .read = numpy::read},
        {.name = "SMPL motion", .extensions = {"smpl"}, .read = numpy::read},
        {.name = "Wavefront mesh", .extensions = {"obj"}, .read = obj::read},
        {.name = "Table of curves", .extensions = {"csv", "tsv"}, .read = csv::read},
    };
    return all;
}

const Format *formatOf(const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    for (const Format &format : formats()) {
        if (format.extensions.contains(suffix))
            return &format;
    }
    return nullptr;
}

Result<Scene> readScene(const QString &path, const Catalog &catalog, const ReadOptions &options, Progress &progress)
{
    if (options.sourceFps && !validFps.contains(*options.sourceFps))
        return Diagnostic{QString("the rate must be from %1 to %2").arg(validFps.min).arg(validFps.max), path};
    if (options.unit && !validUnit.contains(*options.unit))
        return Diagnostic{QString("the unit must be from %1 to %2 m").arg(validUnit.min).arg(validUnit.max), path};
    const Format *format = formatOf(path);
    if (QFileInfo(path).isFile() && (!format || !format->canRead()))
        return recogniseForeign(path, firstBytes(path)).value_or(unsupported(path, "read", &Format::canRead));
    Result<Source> source = loadSource(path, options.encoding);
    if (!source)
        return source.error();
    if (const std::optional<Diagnostic> foreign = recogniseForeign(path, source->bytes))
        return *foreign;
    if (!format || !format->canRead())
        return unsupported(path, "read", &Format::canRead);
    const auto readAndSetUp = [&] {
        Result<Scene> read = format->read(std::move(*source), catalog, options, progress);
        if (read && !format->isNative) {
            const Result<Scene> ready = setUpCapture(*read, catalog, options);
            *read = *ready;
            read.warn(ready.warnings());
        }
        return read;
    };
    return inFile(withinMemory(readAndSetUp), path);
}

Result<> checkWritable(const QString &path)
{
    const Format *format = formatOf(path);
    return format && format->canWrite() ? Result<>() : unsupported(path, "write", &Format::canWrite);
}

Result<> writeScene(const Scene &scene, const Catalog &catalog, const QString &path, Progress &progress,
                    const WriteOptions &options)
{
    if (Result<> writable = checkWritable(path); !writable)
        return writable;
    if (const auto writeFiles = formatOf(path)->writeFiles)
        return inFile(withinMemory([&] { return writeFiles(scene, catalog, path, options, progress); }), path);
    return writeAtomically(path,
                           [&](QIODevice &file) { return formatOf(path)->write(scene, catalog, file, progress); });
}

Result<> writeAtomically(const QString &path, const std::function<Result<>(QIODevice &)> &write)
{
    if (Result<> named = checkName(path); !named)
        return named;
    const QFileInfo info(path);
    if (info.isDir())
        return Diagnostic{"cannot write: it is a folder", path};
    if (info.exists() && !info.isFile()) {
        // A pipe or a device must be written to, not replaced.
        QFile stream(path);
        return inFile(writeAndFlush(stream, write), path);
    }
    // The new file is made beside the old, so the system would blame a file that may well be writable.
    const QFileInfo folder(QFileInfo(info.isSymLink() ? info.symLinkTarget() : path).absolutePath());
    if (folder.isDir() && !folder.isWritable())
        return Diagnostic{QString("cannot write: the folder %1 is read-only").arg(folder.filePath()), path};
    QSaveFile file(path);
    Result<> written = writeAndFlush(file, write);
    if (written && !file.commit())
        return Diagnostic{"cannot write: " + file.errorString(), path};
    return inFile(std::move(written), path);
}

} // namespace marey::io
