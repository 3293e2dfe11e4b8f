#include "tests/fuzz/Targets.h"

#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Reduce.h"
#include "model/edit/clips/Repair.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/nodes/Walker.h"
#include "model/eval/characters/Binding.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/io/SetUp.h"
#include "model/io/acclaim/Acclaim.h"
#include "model/io/anim/Anim.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/csv/Import.h"
#include "model/io/csv/PathTable.h"
#include "model/io/fbx/Fbx.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/numpy/Numpy.h"
#include "model/io/obj/Obj.h"
#include "tests/support/Support.h"

#include <QBuffer>

namespace marey::test {

using namespace scene;

namespace {

using Reader = decltype(io::Format::read);
using Writer = decltype(io::Format::write);

Result<Scene> readWith(const Reader &reader, const QByteArray &bytes)
{
    Progress progress;
    return reader({"input", bytes}, catalog(), {}, progress);
}

Result<QByteArray> writeWith(Writer writer, const Scene &scene)
{
    Progress progress;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const Result<> written = writer(scene, catalog(), buffer, progress);
    return written ? Result<QByteArray>(buffer.data()) : written.error();
}

void play(const Scene &scene)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    for (const double share : {0.0, 1.0, 0.37})
        frame.evaluate(compiled, share * scene.timing().length);
    eval::DrawableCollector(catalog()).collect(frame);
}

QString save(const Scene &scene)
{
    const Result<QByteArray> saved = writeWith(io::anim::write, scene);
    if (!saved)
        return "it opens, but cannot be saved: " + saved.error().toString();
    const Result<Scene> opened = readWith(io::anim::read, *saved);
    if (!opened)
        return "it is saved, but does not open again: " + opened.error().toString();
    const Result<QByteArray> again = writeWith(io::anim::write, *opened);
    return again && *again == *saved ? QString() : "save, open and save gives other bytes";
}

/// An export may be refused, but what is written must be readable.
QString exportStart(const Scene &scene)
{
    Timing timing = scene.timing();
    timing.in = 0;
    timing.out = timing.timeOf(1);
    const Scene start = scene.withTiming(timing);
    const Result<QByteArray> glb = writeWith(io::gltf::write, start);
    if (const Result<Scene> read = glb ? readWith(io::gltf::read, *glb) : start; !read)
        return "its .glb cannot be read: " + read.error().toString();
    const Result<QByteArray> fbx = writeWith(io::fbx::write, start);
    if (const Result<Scene> read = fbx ? readWith(io::fbx::read, *fbx) : start; !read)
        return "its FBX cannot be read: " + read.error().toString();
    const Result<QByteArray> bvh = writeWith(io::bvh::write, start);
    const Result<Scene> read = bvh ? readWith(io::bvh::read, *bvh) : start;
    return read ? QString() : "its BVH cannot be read: " + read.error().toString();
}

/// Any of these may be refused, but what they make must be fit to save. Long motions would only slow the search.
QString rework(const Scene &scene)
{
    const std::vector<int> characters = scene::charactersOf(scene);
    const auto isLong = [](const ClipPtr &clip) { return clip->frameCount > 40; };
    if (characters.empty() || scene.timing().lastFrame() > 40 || std::ranges::any_of(scene.clips(), isLong))
        return {};
    const NodeId id = scene.node(characters.front()).id;
    Progress progress;
    QString fault;
    if (const auto mended = edit::repair(scene, catalog(), id, {}, {}, progress))
        fault += save(mended->scene);
    if (const auto reduced = edit::reduceMotion(scene, catalog(), id, edit::defaultTolerance, progress))
        fault += save(reduced->scene);
    if (const auto loop = edit::makeLoop(scene, catalog(), id, false))
        fault += save(loop->scene);
    if (const auto rooted = edit::moveRoot(scene, catalog(), id, animation::Root::Ground))
        fault += save(*rooted);
    if (const auto walker = edit::addWalker(scene, catalog())) {
        for (const auto &[follower, source] : {std::pair{id, walker->nodes[0]}, {walker->nodes[0], id}}) {
            const auto following =
                edit::setMotionSource(walker->scene.withTiming({30, 0.2}), catalog(), follower, source);
            if (const auto kept = following ? edit::keepRetargeted(*following, catalog(), follower) : following)
                fault += save(*kept);
        }
    }
    return fault.isEmpty() ? fault : "once it is repaired, reduced, looped or retargeted, " + fault;
}

QString use(const Result<Scene> &scene)
{
    if (!scene)
        return scene.error().cause.isEmpty() ? "it is refused without a cause" : "";
    if (!scene->timing().isValid())
        return "its rate or its length is not valid";
    play(*scene);
    const QString fault = save(*scene);
    return fault.isEmpty() ? exportStart(*scene) + rework(*scene) : fault;
}

QString useCapture(const Result<Scene> &capture)
{
    return use(capture ? io::setUpCapture(*capture, catalog(), {}) : capture);
}

QString usePair(const QByteArray &asf, const QByteArray &amc)
{
    Progress progress;
    return useCapture(io::acclaim::readPair({"input.asf", asf}, {"input.amc", amc}, {}, progress));
}

QString fuzzAnim(const QByteArray &bytes)
{
    return use(readWith(io::anim::read, bytes));
}

QString fuzzAsf(const QByteArray &bytes)
{
    static const QByteArray motion = readFile(sourcePath("tests/fuzz/seeds/amc/full.amc"));
    const QString fault = useCapture(readWith(io::acclaim::readSkeleton, bytes));
    return fault.isEmpty() ? usePair(bytes, motion) : fault;
}

QString fuzzAmc(const QByteArray &bytes)
{
    static const QByteArray skeleton = readFile(sourcePath("tests/fuzz/seeds/asf/arm.asf"));
    return usePair(skeleton, bytes);
}

QString fuzzBvh(const QByteArray &bytes)
{
    return useCapture(readWith(io::bvh::read, bytes));
}

QString fuzzGltf(const QByteArray &bytes)
{
    return useCapture(readWith(io::gltf::read, bytes));
}

QString fuzzFbx(const QByteArray &bytes)
{
    return useCapture(readWith(io::fbx::read, bytes));
}

QString fuzzNumpy(const QByteArray &bytes)
{
    return useCapture(readWith(io::numpy::read, bytes));
}

QString fuzzObj(const QByteArray &bytes)
{
    return useCapture(readWith(io::obj::read, bytes));
}

/// As a table of curves, and as a path with a node that follows it.
QString fuzzCsv(const QByteArray &bytes)
{
    QString fault = use(readWith(io::csv::read, bytes));
    const Result<std::vector<PathPoint>> points = io::csv::readPath(io::Source{"input", bytes});
    if (!fault.isEmpty() || !points)
        return fault;
    const Node path{.id = NodeId("path"), .name = "path", .type = "path", .points = *points};
    const Node rider{.id = NodeId("rider"), .name = "rider", .values = {{"follow.path", QString("path")}}};
    return use(Scene().withNodes({path, rider}));
}

} // namespace

const QMap<QString, FuzzTarget> &fuzzTargets()
{
    static const QMap<QString, FuzzTarget> all{{"anim", fuzzAnim}, {"asf", fuzzAsf}, {"amc", fuzzAmc},
                                               {"bvh", fuzzBvh},   {"csv", fuzzCsv}, {"gltf", fuzzGltf},
                                               {"obj", fuzzObj},   {"fbx", fuzzFbx}, {"numpy", fuzzNumpy}};
    return all;
}

} // namespace marey::test
