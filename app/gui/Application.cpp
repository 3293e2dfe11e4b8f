#include "app/gui/Application.h"

#include "app/gui/MainWindow.h"

#include <QScreen>

namespace marey::gui {

namespace {

/// A step down and to the right of `last`, but only as far as the screen has room.
QPoint cascaded(const QWidget &last, QSize size)
{
    const QRect room = last.screen()->availableGeometry();
    const QSize framed = size + (last.frameSize() - last.size());
    const QPoint wanted = last.pos() + QPoint(28, 28);
    return {std::max(room.left(), std::min(wanted.x(), room.right() + 1 - framed.width())),
            std::max(room.top(), std::min(wanted.y(), room.bottom() + 1 - framed.height()))};
}

} // namespace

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
        window->move(cascaded(*others.back(), window->size()));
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
