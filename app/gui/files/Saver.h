#pragma once

#include "app/gui/files/Origin.h"
#include "model/document/Jobs.h"

namespace marey::gui {

class MainWindow;

/// Saves one window's document, in the background, and guards its changes when the window closes.
class Saver : public QObject
{
    Q_OBJECT

public:
    explicit Saver(MainWindow &window);

    void save();
    void saveAs();
    /// Blocks until any save under way has ended.
    void finish() { m_saves.finishAll(); }
    /// Offers to save any changes. False if the user cancels, or the save fails.
    bool confirmClose();

    Origin origin() const;
    /// Says what the document's file was when it was read. A save over any other state of it asks first.
    void setStamp(const FileStamp &stamp) { m_stamp = stamp; }

private:
    void saveTo(const QString &path);
    bool wasChangedByOthers(const QString &path) const;
    void askAndOverwrite(const QString &path);
    void write(const QString &path);

    MainWindow &m_window;
    FileStamp m_stamp;
    /// Apart from the session's jobs, so that neither Cancel nor closing can stop a save.
    document::Jobs m_saves;
};

} // namespace marey::gui
