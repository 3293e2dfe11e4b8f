#include "app/gui/files/Opener.h"

#include "app/gui/Application.h"
#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/MotionActions.h"
#include "app/gui/Panels.h"
#include "app/gui/StripActions.h"
#include "app/gui/files/CsvImport.h"
#include "app/gui/files/EncodingOffer.h"
#include "app/gui/files/FileDialogs.h"
#include "app/gui/files/Saver.h"
#include "app/gui/files/SoundImport.h"
#include "app/gui/recovery/Autosaver.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/nodes/Merge.h"
#include "model/eval/CompiledScene.h"
#include "model/eval/characters/Retargets.h"
#include "model/io/Files.h"
#include "model/io/acclaim/SkeletonFinder.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace marey::gui {

using namespace scene;

namespace {

bool hasExtension(const QString &path, const char *extension)
{
    return QFileInfo(path).suffix().toLower() == extension;
}

QStringList readableFilters()
{
    QStringList filters;
    QStringList all;
    for (const io::Format &format : io::formats()) {
        if (!format.read)
            continue;
        all << "*." + format.extensions.join(" *.");
        filters << QString("%1 (%2)").arg(format.name, all.last());
    }
    return QStringList{Opener::tr("Documents, captures and models (%1)").arg(all.join(' '))} + filters;
}

/// All the files as one scene.
Result<Scene> readTogether(const QStringList &paths, const Catalog &catalog, io::ReadOptions options,
                           Progress &progress)
{
    io::acclaim::SkeletonFinder skeletons;
    options.skeletons = &skeletons;
    Result<Scene> all = io::readScene(paths.first(), catalog, options, progress);
    for (int i = 1; all && i < paths.size(); ++i) {
        Result<Scene> one = io::readScene(paths[i], catalog, options, progress);
        if (!one)
            return one;
        const Result<edit::MergeEdit> merged = edit::merge(*all, catalog, *one);
        if (!merged)
            return Diagnostic{merged.error().cause, paths[i]};
        *all = merged->scene;
        all.warn(one.warnings());
    }
    return all;
}

/// A skeleton that is chosen along with motions is theirs, not a character of its own.
std::pair<QStringList, io::ReadOptions> withoutSkeletons(const QStringList &paths)
{
    QStringList skeletons;
    QStringList others;
    for (const QString &path : paths)
        (hasExtension(path, "asf") ? skeletons : others) << path;
    if (std::ranges::none_of(others, [](const QString &path) { return hasExtension(path, "amc"); }))
        return {paths, {}};
    return {others, {.skeleton = skeletons.size() == 1 ? skeletons.first() : QString()}};
}

/// Take it before the file is read, so that a change in between is noticed.
Origin originOf(const QString &path)
{
    const QFileInfo file(path);
    return hasExtension(path, "anim") ? Origin{file.fileName(), file.absoluteFilePath(), FileStamp::of(path)}
                                      : Origin{file.fileName()};
}

/// A model brings its clips with it, and those are what one first wants to see.
void offerClips(MainWindow &window, const Scene &loaded)
{
    if (std::ranges::any_of(loaded.nodes(),
                            [](const NodePtr &node) { return node->origin && !node->unplayed.empty(); }))
        window.panels().showClips();
}

bool isHumanoid(const Scene &scene, const Catalog &catalog, int character)
{
    return character != Scene::noNode &&
           animation::retarget::requireHumanoid(eval::Binding(scene, catalog, character).skeleton());
}

/// Whether it is humanoids that move, and has nothing else to show.
bool isOnlyMotion(const Scene &loaded, const Catalog &catalog)
{
    const std::vector<int> characters = charactersOf(loaded);
    return !loaded.clips().empty() &&
           std::ranges::none_of(loaded.nodes(), [](const NodePtr &node) { return node->origin.mesh() != nullptr; }) &&
           std::ranges::all_of(characters, [&](int index) { return isHumanoid(loaded, catalog, index); });
}

/// The humanoid that the node belongs to. With no node, the one that has a body, if it is the only character on show.
NodeId performerOf(const document::Workspace &workspace, const NodeId &target)
{
    const Scene &scene = workspace.scene();
    std::vector<int> shown = charactersOf(scene);
    std::erase_if(shown, [&](int index) {
        return !workspace.catalog().kind("character").get<bool>(scene.node(index), "visible");
    });
    const int character = scene.find(target) ? characterOf(scene, scene.indexOf(target))
                          : shown.size() == 1 && edit::hasBody(scene.node(shown[0])) ? shown[0]
                                                                                     : Scene::noNode;
    return isHumanoid(scene, workspace.catalog(), character) ? scene.node(character).id : NodeId();
}

bool isUntouched(document::Document &document)
{
    return document.undoStack().count() == 0 && !document.isModified();
}

} // namespace

Opener::Opener(MainWindow &window) : QObject(&window), m_window(window) {}

void Opener::read(const QStringList &paths, const io::ReadOptions &options, const Retry &retry,
                  const std::function<void(const Loaded &)> &use)
{
    const eval::Context context = holdsNothingOfTheUsers() ? m_window.session().document.context()
                                                           : eval::Context(m_window.application().catalog());
    // A document's walks and retargets are planned here too. The context remembers them while `planned` lasts.
    const auto work = [paths, options, context](Progress &progress) {
        Loaded loaded = readTogether(paths, context, options, progress);
        const bool plans = loaded && hasExtension(paths.first(), "anim") && !progress.isCancelled();
        auto planned = plans ? std::make_shared<eval::CompiledScene>(*loaded, context) : nullptr;
        return std::pair(std::move(loaded), std::move(planned));
    };
    const auto deliver = [this, paths, options, retry, use, context](const auto &result) {
        const Loaded &loaded = result.first;
        if (loaded) {
            const QScopedValueRollback<std::optional<eval::Context>> offered(m_planned, context);
            return use(loaded);
        }
        m_window.banner().showError(tr("The file could not be read"), loaded.error());
        if (offerEncodings(m_window, {loaded.error()}, options, retry))
            return;
        if (paths.size() != 1 || !hasExtension(paths.first(), "amc") || !QFileInfo::exists(paths.first()))
            return;
        m_window.banner().offer(tr("Choose Skeleton…"), [this, changed = options, retry]() mutable {
            changed.skeleton = askForFiles(m_window, tr("Choose Skeleton"), {tr("Acclaim skeletons (*.asf)")}).value(0);
            if (!changed.skeleton.isEmpty())
                retry(changed);
        });
    };
    m_window.session().jobs.start(tr("Reading %1").arg(QFileInfo(paths.first()).fileName()), work, deliver);
}

bool Opener::holdsNothingOfTheUsers() const
{
    document::Document &document = m_window.session().document;
    return document.filePath().isEmpty() && isUntouched(document) &&
           (m_showsExample || document.scene().nodeCount() == 0);
}

MainWindow &Opener::freeWindow()
{
    // An example that is being saved is about to be the user's, and its file must not pass to what replaces it.
    m_window.saver().finish();
    return holdsNothingOfTheUsers() ? m_window : m_window.application().newWindow(m_planned);
}

MainWindow *Opener::windowShowing(const QString &path) const
{
    for (MainWindow *window : m_window.application().windows()) {
        const QString &shown = window->session().document.filePath();
        if (!shown.isEmpty() && QFileInfo::exists(path) && QFileInfo(shown) == QFileInfo(path))
            return window;
    }
    return nullptr;
}

void Opener::show(const Loaded &loaded, const Origin &origin, bool isExample)
{
    m_showsExample = isExample;
    m_window.saver().setStamp(origin.stamp);
    m_window.session().document.reset(*loaded, origin.filePath, origin.title);
    m_window.banner().showWarnings(loaded.warnings());
}

MainWindow &Opener::present(const Loaded &loaded, const Origin &origin, bool isExample)
{
    MainWindow &window = freeWindow();
    window.opener().show(loaded, origin, isExample);
    const bool isStillModel = loaded->clips().empty() && std::ranges::all_of(loaded->nodes(), [](const NodePtr &node) {
                                  return bool(node->origin);
                              });
    window.session().playback.setPlaying(origin.filePath.isEmpty() && !isStillModel);
    offerToTrimTPoses(window);
    offerClips(window, *loaded);
    for (const ClipPtr &clip : loaded->clips()) {
        if (clip->fpsAssumed && origin.filePath.isEmpty()) {
            emit window.session().workspace.message(
                tr("Assuming %1 frames per second; select the character to change that.").arg(clip->fps));
        }
    }
    return window;
}

void Opener::startNew()
{
    MainWindow &window = m_showsExample ? freeWindow() : m_window.application().newWindow();
    if (&window == &m_window) {
        m_window.session().playback.setPlaying(false);
        show(Scene(), {tr("Untitled")}, false);
    }
}

void Opener::open(const QString &path, const io::ReadOptions &options)
{
    if (MainWindow *window = windowShowing(path)) {
        window->raise();
        window->activateWindow();
        return;
    }
    const auto use = [this, path, options, origin = originOf(path)](const Loaded &loaded) {
        m_window.application().recentFiles().add(path);
        present(loaded, origin, false).opener().offerToReread(path, options, loaded.warnings());
    };
    read({path}, options, [this, path](const io::ReadOptions &other) { open(path, other); }, use);
}

void Opener::offerToReread(const QString &path, const io::ReadOptions &options, const Warnings &messages)
{
    offerEncodings(m_window, messages, options, [this, path](const io::ReadOptions &other) { reread(path, other); });
}

void Opener::reread(const QString &path, const io::ReadOptions &options)
{
    const auto use = [this, path, options, origin = originOf(path)](const Loaded &loaded) {
        // Edits stay in their window, which keeps the file.
        const bool replaces = isUntouched(m_window.session().document);
        MainWindow &window = replaces ? m_window : m_window.application().newWindow();
        window.opener().show(loaded, replaces ? origin : Origin{origin.title}, false);
        window.opener().offerToReread(path, options, loaded.warnings());
    };
    read({path}, options, [this, path](const io::ReadOptions &other) { reread(path, other); }, use);
}

void Opener::openExample(const Example &example)
{
    read({example.path}, {}, {}, [this, example](const Loaded &loaded) { present(loaded, {example.title}, true); });
}

void Opener::recover(const std::shared_ptr<Backup> &backup)
{
    read({backup->scenePath()}, {}, {}, [this, backup](const Loaded &loaded) {
        const Origin origin = backup->origin();
        MainWindow *same = windowShowing(origin.filePath);
        MainWindow &window = same && isUntouched(same->session().document) ? *same : freeWindow();
        window.opener().show(loaded, origin, false);
        window.session().playback.setPlaying(false);
        window.session().document.undoStack().resetClean();
        window.autosaver().adopt(backup);
        emit window.session().workspace.message(tr("Recovered %1. Save it to keep the changes.").arg(origin.title));
    });
}

void Opener::import(const QStringList &paths, const io::ReadOptions &options, const NodeId &performer)
{
    QStringList tables;
    QStringList scenes;
    for (const QString &path : paths)
        (hasExtension(path, "csv") || hasExtension(path, "tsv") ? tables : scenes) << path;
    if (scenes.isEmpty())
        return importCsv(m_window, tables);
    const auto use = [this, paths = scenes, tables, performer](const Loaded &loaded) {
        Session &session = m_window.session();
        if (!performer.isEmpty() && tables.isEmpty() && isOnlyMotion(*loaded, session.document.catalog()))
            return giveMotion(m_window, performer, loaded);
        const Result<edit::MergeEdit> merged =
            edit::merge(session.document.committedScene(), session.document.context(), *loaded);
        if (!merged)
            return m_window.banner().showError(tr("The file could not be imported"),
                                               {merged.error().cause, paths.first()});
        session.document.apply(tr("Import"), merged->scene);
        session.workspace.setSelection({merged->roots});
        m_window.application().recentFiles().add(paths.last());
        m_window.banner().showWarnings(loaded.warnings());
        offerToTrimTPoses(m_window);
        offerClips(m_window, *loaded);
        importCsv(m_window, tables);
    };
    read(
        scenes, options, [this, paths, performer](const io::ReadOptions &other) { import(paths, other, performer); },
        use);
}

void Opener::takeDropped(const QStringList &paths, const NodeId &target)
{
    const auto [files, options] = withoutSkeletons(paths);
    QStringList captures;
    for (const QString &path : files) {
        if (hasExtension(path, "anim"))
            open(path);
        else if (isSoundFile(path))
            importSound(m_window, path);
        else
            captures << path;
    }
    if (captures.isEmpty())
        return;
    if (!holdsNothingOfTheUsers())
        import(captures, options, performerOf(m_window.session().workspace, target));
    else if (captures.size() == 1)
        open(captures.first(), options);
    else
        read(captures, options, {}, [this](const Loaded &loaded) { present(loaded, {tr("Untitled")}, false); });
}

void Opener::askAndOpen()
{
    const auto [paths, options] = withoutSkeletons(askForFiles(m_window, tr("Open"), readableFilters()));
    for (const QString &path : paths)
        open(path, options);
}

void Opener::askAndImport()
{
    const auto [paths, options] = withoutSkeletons(askForFiles(m_window, tr("Import"), readableFilters()));
    if (!paths.isEmpty())
        import(paths, options);
}

void Opener::askAndRead(const QString &title, const std::function<void(const Loaded &)> &use)
{
    const auto [paths, options] = withoutSkeletons(askForFiles(m_window, title, readableFilters()));
    if (!paths.isEmpty())
        readOrRetry(paths, options, use);
}

void Opener::readOrRetry(const QStringList &paths, const io::ReadOptions &options,
                         const std::function<void(const Loaded &)> &use)
{
    read(paths, options, [this, paths, use](const io::ReadOptions &other) { readOrRetry(paths, other, use); }, use);
}

} // namespace marey::gui
