#pragma once

#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"

namespace marey::bench {

/// The real main window with its default panels, in this process.
class Window
{
public:
    Window();

    gui::MainWindow &widget() const { return m_window; }
    gui::Session &session() const { return m_window.session(); }
    const scene::Scene &scene() const { return session().document.scene(); }

    /// Reads a file as File > Open does, and leaves it paused.
    void open(const QString &path);
    /// Triggers a menu entry.
    void choose(const QString &entry);
    /// Returns when all that has changed is on the screen.
    void show() const;

private:
    gui::Application m_application;
    gui::MainWindow &m_window;
};

} // namespace marey::bench
