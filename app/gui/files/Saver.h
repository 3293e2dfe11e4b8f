#pragma once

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

private:
    void saveTo(const QString &path);

    MainWindow &m_window;
    /// Apart from the session's jobs, so that neither Cancel nor closing can stop a save.
    document::Jobs m_saves;
};

} // namespace marey::gui
