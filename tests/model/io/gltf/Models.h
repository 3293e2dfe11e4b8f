#pragma once

#include "model/eval/looks/DrawableCollector.h"
#include "model/io/Files.h"
#include "tests/support/ModelFile.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace marey::test {

/// A folder to read models from and write them to.
struct Shelf {
    Result<scene::Scene> read(const QString &name) const
    {
        Progress progress;
        return io::readScene(QDir(folder.path()).filePath(name), catalog(), {}, progress);
    }
    Result<scene::Scene> read(const QByteArray &bytes, const QString &name) const
    {
        writeFile(folder.filePath(name), bytes);
        return read(name);
    }
    Result<scene::Scene> read(const ModelFile &file) const { return read(file.bytes(), "arm.gltf"); }
    Result<> write(const scene::Scene &scene, const QString &name) const
    {
        Progress progress;
        return io::writeScene(scene, catalog(), folder.filePath(name), progress);
    }
    /// Empty if it cannot be written.
    QByteArray bytesOf(const scene::Scene &scene, const QString &name = "out.glb") const
    {
        return write(scene, name) ? readFile(folder.filePath(name)) : QByteArray();
    }
    scene::Scene through(const scene::Scene &scene, const QString &name) const
    {
        return *read(bytesOf(scene, name), name);
    }

    QTemporaryDir folder;
};

/// Those of every model and mannequin, in the world.
inline std::vector<Eigen::Vector3f> verticesAt(const scene::Scene &scene, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    eval::DrawableCollector collector(catalog());
    std::vector<Eigen::Vector3f> all;
    std::vector<Eigen::Vector3f> some;
    for (const eval::ModelInstance &instance : collector.collect(frame).models) {
        for (const assets::Surface &surface : instance.posed.mesh->surfaces) {
            instance.posed.place(surface, kinematics::Vector3::Zero(), some);
            all.insert(all.end(), some.begin(), some.end());
        }
    }
    return all;
}

/// The greatest distance between vertices of the same number; infinite if there are none, or not as many.
inline double vertexGap(const std::vector<Eigen::Vector3f> &a, const std::vector<Eigen::Vector3f> &b)
{
    double most = a.empty() || a.size() != b.size() ? HUGE_VAL : 0;
    for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at)
        most = std::max<double>(most, (a[at] - b[at]).norm());
    return most;
}

/// The warnings, and then any failure.
template <typename T>
QString messagesOf(const Result<T> &result)
{
    QString text;
    for (const Diagnostic &warning : result.warnings())
        text += warning.toString() + '\n';
    return text + result.error().toString();
}

} // namespace marey::test
