// Usage: marey_vertices FILE [frames]
// Prints a line of JSON for each of a few times of each clip: where Marey puts some of the skinned vertices, and its
// joints. With `frames`, each time is on a frame.
#include "model/edit/clips/Library.h"
#include "tests/model/io/gltf/Models.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <cstdio>

using namespace marey;

namespace {

void print(const scene::Scene &scene, const QJsonValue &clip)
{
    constexpr std::size_t wanted = 60;
    for (const double share : {0.3, 0.8}) {
        // A timeline is exported frame by frame; a clip keeps its own keys.
        const double time = clip.isNull() || QCoreApplication::arguments().size() > 2
                                ? scene.timing().snapped(share * scene.timing().length)
                                : (share + 1e-3) * scene.timing().length;
        const std::vector<Eigen::Vector3f> vertices = test::verticesAt(scene, time);
        QJsonArray points;
        for (std::size_t at = 0; at < vertices.size(); at += 1 + vertices.size() / wanted)
            points.append(QJsonArray{vertices[at].x(), vertices[at].y(), vertices[at].z()});
        const eval::CompiledScene compiled(scene, test::catalog());
        eval::Frame frame;
        frame.evaluate(compiled, time);
        QJsonArray joints;
        for (int index = 0; index < scene.nodeCount(); ++index) {
            if (const kinematics::Vector3 place = frame.world(index).translation(); isJoint(scene.node(index)))
                joints.append(QJsonArray{place.x(), place.y(), place.z()});
        }
        if (!points.isEmpty())
            std::puts(QJsonDocument({{"clip", clip}, {"time", time}, {"points", points}, {"joints", joints}})
                          .toJson(QJsonDocument::Compact)
                          .constData());
    }
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QString path = QCoreApplication::arguments().value(1);
    Progress progress;
    const Result<scene::Scene> scene = io::readScene(path, test::catalog(), {}, progress);
    if (!scene)
        qFatal("%s", qPrintable(scene.error().toString()));
    const bool playsOwnClips = !io::formatOf(path)->isNative && !scene->clips().empty();
    if (!playsOwnClips)
        print(*scene, QJsonValue::Null);
    for (const scene::ClipPtr &clip : playsOwnClips ? scene->clips() : std::vector<scene::ClipPtr>())
        print(*edit::showNamedClip(*scene, clip->name), clip->name);
}
