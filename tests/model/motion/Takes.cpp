#include "tests/model/motion/Takes.h"

#include "model/edit/clips/Library.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

namespace marey::test {

using namespace scene;

NodeId characterIn(const Scene &scene)
{
    return scene.node(charactersOf(scene).front()).id;
}

Scene sceneAt(const QString &path)
{
    Progress progress;
    return *io::readScene(path, catalog(), {}, progress);
}

Scene exported(const Scene &scene, const QString &extension, const QString &name)
{
    const QTemporaryDir folder;
    Progress progress;
    const QString path = folder.filePath(name + '.' + extension);
    const Result<> written = io::writeScene(scene, catalog(), path, progress);
    if (!written)
        qFatal("%s", qPrintable(written.error().toString()));
    return sceneAt(path);
}

Scene madeCapture()
{
    const edit::NodeEdit path = *edit::addPath(Scene().withTiming({.fps = 60, .length = 3}), catalog(), "way",
                                               {{0, {2, 0.4, 1}}, {3, {-0.7, 0.4, -1.7}}});
    const Scene tilted = edit::setValue(path.scene, catalog(), path.nodes.front(), "rotation", Vec3{1, 0, -1});
    return exported(edit::addWalker(tilted, catalog(), path.nodes.front())->scene);
}

Scene madeGait(const QString &name, double speed, double turn)
{
    const edit::NodeEdit path = *edit::addPath(Scene().withTiming({.fps = 60, .length = 4}), catalog(), "way",
                                               {{0, {0, 0, 0}}, {4, {0, 0, 4 * speed}}});
    const edit::NodeEdit walker = *edit::addWalker(path.scene, catalog(), path.nodes.front());
    return exported(edit::setValue(walker.scene, catalog(), walker.nodes.front(), "turn", turn), "bvh", name);
}

Scene madeStand(const QString &name, const std::map<QString, std::vector<Key>> &keys)
{
    Scene scene = edit::addWalker(Scene().withTiming({.fps = 60, .length = 4}), catalog())->scene;
    for (const auto &[channel, own] : keys) {
        Node joint = *scene.find(NodeId(channel.section('/', 0, 0)));
        joint.curves[channel.section('/', 1)] = makeCurve(own);
        scene = scene.withNode(std::move(joint));
    }
    return exported(scene, "bvh", name);
}

Scene withTakes(Scene capture, const std::vector<Scene> &others)
{
    for (const Scene &other : others)
        capture = *edit::importClips(capture, catalog(), characterIn(capture), other);
    return capture;
}

Scene walking(const Scene &capture, const std::vector<PathPoint> &points)
{
    const edit::NodeEdit added = *edit::addPath(capture, catalog(), "path", points);
    const Scene timed = added.scene.withTiming({.fps = capture.timing().fps, .length = points.back().time});
    const Result<Scene> walked = edit::walkPath(timed, catalog(), characterIn(capture), added.nodes.front());
    if (!walked)
        qFatal("%s", qPrintable(walked.error().toString()));
    return *walked;
}

} // namespace marey::test
