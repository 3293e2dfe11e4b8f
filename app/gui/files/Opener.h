#pragma once

#include "app/gui/files/Examples.h"
#include "app/gui/files/Origin.h"
#include "model/eval/Context.h"
#include "model/io/Format.h"

#include <QObject>

namespace marey::gui {

class Backup;
class MainWindow;

/// Opens and imports files for one window. They are read in the background, and a failure changes no document.
class Opener : public QObject
{
    Q_OBJECT

public:
    explicit Opener(MainWindow &window);

    /// An empty document, in place of an untouched example or else in a new window.
    void startNew();
    /// In this window if it holds nothing of the user's, and otherwise in a new one. A capture starts playing.
    void open(const QString &path, const io::ReadOptions &options = {});
    void openExample(const Example &example);
    /// As a modified document, which takes the place of an untouched one of the same file. No file is written.
    void recover(const std::shared_ptr<Backup> &backup);
    /// Adds the files to the scene, as one undo step.
    void import(const QStringList &paths, const io::ReadOptions &options = {}) { import(paths, options, {}); }
    /// Documents are opened. Captures join the user's scene, or open together if there is none. But a humanoid's motion
    /// is retargeted if it is dropped on another humanoid, which `target` is then a node of, or on a scene with just
    /// one model.
    void takeDropped(const QStringList &paths, const NodeId &target = {});

    void askAndOpen();
    void askAndImport();
    /// Hands the chosen files to `use` as one scene, if they can be read.
    void askAndRead(const QString &title, const std::function<void(const Result<scene::Scene> &)> &use);

private:
    using Loaded = Result<scene::Scene>;
    using Retry = std::function<void(const io::ReadOptions &)>;

    void read(const QStringList &paths, const io::ReadOptions &options, const Retry &retry,
              const std::function<void(const Loaded &)> &use);
    /// `performer` may be empty, or else takes files that are only motions.
    void import(const QStringList &paths, const io::ReadOptions &options, const NodeId &performer);
    void readOrRetry(const QStringList &paths, const io::ReadOptions &options,
                     const std::function<void(const Loaded &)> &use);
    /// Of the file that this window has just opened, if its encoding is in doubt.
    void offerToReread(const QString &path, const io::ReadOptions &options, const Warnings &messages);
    void reread(const QString &path, const io::ReadOptions &options);
    /// Returns the window that shows it.
    MainWindow &present(const Loaded &loaded, const Origin &origin, bool isExample);
    void show(const Loaded &loaded, const Origin &origin, bool isExample);
    MainWindow &freeWindow();
    /// Null if none does.
    MainWindow *windowShowing(const QString &path) const;
    bool holdsNothingOfTheUsers() const;

    MainWindow &m_window;
    bool m_showsExample = false;
    /// While a file that was read is being used: for the new window that may show it.
    std::optional<eval::Context> m_planned;
};

} // namespace marey::gui
