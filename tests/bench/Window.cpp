#include "tests/bench/Window.h"

#include "app/gui/files/Opener.h"
#include "tests/support/Input.h"
#include "tests/support/Support.h"
#include "widgets/viewport/Canvas.h"

#include <QEventLoop>

namespace marey::bench {

Window::Window() : m_application(test::catalog()), m_window(m_application.newWindow())
{
    test::activate(m_window);
    show();
}

void Window::open(const QString &path)
{
    m_window.opener().open(path);
    session().jobs.finishAll();
    session().playback.setPlaying(false);
    if (scene().nodeCount() == 0)
        qFatal("%s did not open", qPrintable(path));
    show();
}

void Window::choose(const QString &entry)
{
    test::action(m_window, entry).trigger();
    show();
}

void Window::show() const
{
    auto *canvas = m_window.findChild<viewport::Canvas *>();
    QEventLoop loop;
    QObject::connect(canvas, &viewport::Canvas::drawn, &loop, &QEventLoop::quit);
    // What has changed may have left the scene looking the same.
    canvas->redraw();
    loop.exec();
    QApplication::processEvents();
}

} // namespace marey::bench
