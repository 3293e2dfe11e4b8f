#include "app/gui/Application.h"

#include "app/gui/MainWindow.h"
#include "app/gui/Panels.h"

#include <QScreen>

namespace marey::gui {

namespace {

constexpr QPoint cascadeStep(28, 28);

/// The nearest place to `wanted` where a window of this size is all on the screen.
QPoint keptOnScreen(QPoint wanted, QSize size, const QScreen &screen)
{
    const QRect room = screen.availableGeometry();
    return {std::max(room.left(), std::min(wanted.x(), room.right() + 1 - size.width())),
            std::max(room.top(), std::min(wanted.y(), room.bottom() + 1 - size.height()))};
}

/// Moves a new window and its floating panels down and to the right, so that they do not hide the others'.
void cascade(MainWindow &window, const std::vector<MainWindow *> &others)
{
    const QWidget &last = *others.back();
    const QSize framed = window.size() + (last.frameSize() - last.size());
    window.move(keptOnScreen(last.pos() + cascadeStep, framed, *last.screen()));
    const QPoint shift = cascadeStep * static_cast<int>(others.size());
    for (QDockWidget *dock : window.findChildren<QDockWidget *>()) {
        if (dock->isFloating())
            dock->move(keptOnScreen(dock->pos() + shift, dock->size(), *dock->screen()));
    }
}

} // namespace

Application::~Application()
{
    for (const QPointer<MainWindow> &window : m_windows)
        delete window;
}

MainWindow &Application::newWindow(const std::optional<eval::Context> &context)
{
    const std::vector<MainWindow *> others = windows();
    auto *window = new MainWindow(*this, context.value_or(eval::Context(catalog())));
    window->setAttribute(Qt::WA_DeleteOnClose);
    if (!others.empty())
        cascade(*window, others);
    m_windows.emplace_back(window);
    window->show();
    window->panels().showFloating();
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
