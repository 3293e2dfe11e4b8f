#include "app/gui/Application.h"

#include "app/gui/MainWindow.h"

namespace marey::gui {

Application::~Application()
{
    for (const QPointer<MainWindow> &window : m_windows)
        delete window;
}

MainWindow &Application::newWindow()
{
    const std::vector<MainWindow *> others = windows();
    auto *window = new MainWindow(*this);
    window->setAttribute(Qt::WA_DeleteOnClose);
    if (!others.empty())
        window->move(others.back()->pos() + QPoint(28, 28));
    m_windows.emplace_back(window);
    window->show();
    return *window;
}

std::vector<MainWindow *> Application::windows() const
{
    std::vector<MainWindow *> open;
    for (const QPointer<MainWindow> &window : m_windows) {
        if (window && window->isVisible())
            open.push_back(window);
    }
    return open;
}

void Application::quit()
{
    for (MainWindow *window : windows()) {
        if (!window->close())
            return;
    }
}

} // namespace marey::gui
