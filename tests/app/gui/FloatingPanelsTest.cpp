#include "tests/support/Support.h"

#include <QProcess>
#include <QRect>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <sys/prctl.h>

#include <csignal>

namespace floating_panels_test {

using namespace marey;
using namespace marey::test;

namespace {

/// A program that ends with the test, however that ends.
class Running : public QProcess
{
public:
    Running(const QProcessEnvironment &variables, const QString &program, const QStringList &arguments = {})
    {
        setProcessEnvironment(variables);
        setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
        start(program, arguments);
    }

    ~Running() override
    {
        terminate();
        waitForFinished(patience);
    }

    Q_DISABLE_COPY_MOVE(Running)
};

/// A window, as the X server knows it.
struct Shown {
    QString id;
    QString title;
    QRect place;
    /// The window that it stays above.
    QString owner;
};

/// An X display of its own, with a window manager and an empty home.
class Desktop
{
public:
    Desktop() : m_server(m_variables, "Xvfb", {"-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"})
    {
        while (!m_server.canReadLine()) {
            if (!m_server.waitForReadyRead(patience))
                qFatal("Xvfb did not start");
        }
        m_variables.insert("DISPLAY", ':' + m_server.readLine().trimmed());
        m_variables.insert("QT_QPA_PLATFORM", "xcb");
        m_variables.insert("LC_ALL", "C.UTF-8");
        for (const char *name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            m_variables.insert(name, m_home.path());
        m_manager.emplace(m_variables, "openbox", QStringList{"--sm-disable", "--startup", "echo ready"});
        if (!m_manager->waitForReadyRead(patience))
            qFatal("Openbox did not start");
    }

    void startMarey()
    {
        const QString file = writeFile(m_home.filePath("a.anim"), "{\"nodes\": []}");
        m_marey.emplace(m_variables, buildPath("marey"), QStringList{file});
    }

    bool mareyEndsWell() { return m_marey && exitStatusOf(*m_marey) == 0; }

    QString run(const QString &program, const QStringList &arguments) const
    {
        Running tool(m_variables, program, arguments);
        if (!tool.waitForFinished(patience))
            qFatal("%s did not run", qPrintable(program));
        return tool.readAll();
    }

    /// From the back to the front.
    QList<Shown> windows() const
    {
        static const QRegularExpression hex("0x[0-9a-f]+");
        QList<Shown> all;
        for (const QRegularExpressionMatch &id :
             hex.globalMatch(run("xprop", {"-root", "_NET_CLIENT_LIST_STACKING"}))) {
            const QString about =
                run("xwininfo", {"-id", id.captured()}) + run("xprop", {"-id", id.captured(), "WM_TRANSIENT_FOR"});
            const auto field = [&](const QString &pattern) {
                return QRegularExpression(pattern).match(about).captured(1);
            };
            const auto number = [&](const QString &name) { return field(name + ": +(\\S+)").toInt(); };
            if (about.contains("IsViewable")) {
                all << Shown{id.captured(), field("\"(.*)\""),
                             QRect(number("upper-left X"), number("upper-left Y"), number("Width"), number("Height")),
                             field("window id # (\\S+)")};
            }
        }
        return all;
    }

    /// Waits for the frontmost window whose title starts so.
    Shown find(const QString &title) const
    {
        Shown found;
        waitUntil([&] {
            for (const Shown &window : windows())
                found = window.title.startsWith(title) ? window : found;
            return !found.id.isEmpty();
        });
        if (found.id.isEmpty())
            qFatal("No window is called %s", qPrintable(title));
        return found;
    }

    /// "Animation 300,500 900x320" for each panel that belongs to the window and lies in front of it, by name.
    QStringList panelsOver(const QString &title) const
    {
        QString owner;
        QStringList panels;
        for (const Shown &window : windows()) {
            if (window.title.startsWith(title))
                owner = window.id;
            else if (!owner.isEmpty() && window.owner == owner)
                panels << describe(window.title, window.place);
        }
        panels.sort();
        return panels;
    }

    static QString describe(const QString &title, const QRect &place)
    {
        return QString("%1 %2,%3 %4x%5")
            .arg(title)
            .arg(place.x())
            .arg(place.y())
            .arg(place.width())
            .arg(place.height());
    }

    void press(const QString &title, const QStringList &keys) const
    {
        run("xdotool", QStringList{"windowactivate", "--sync", find(title).id, "key"} + keys);
    }

    void place(const QString &title, const QRect &at) const
    {
        const QString id = find(title).id;
        const auto text = [](int number) { return QString::number(number); };
        run("xdotool",
            {"windowsize", id, text(at.width()), text(at.height()), "windowmove", id, text(at.x()), text(at.y())});
    }

private:
    QTemporaryDir m_home;
    QProcessEnvironment m_variables = QProcessEnvironment::systemEnvironment();
    Running m_server;
    std::optional<Running> m_manager;
    std::optional<Running> m_marey;
};

} // namespace

/// The real program under a real window manager, which alone decides what lies in front and where.
class FloatingPanelsTest : public QObject
{
    Q_OBJECT

private slots:
    void panelsComeBackInFrontAndInPlace()
    {
        const QRect animation(300, 560, 1000, 320);
        const QRect viewport(820, 120, 480, 360);
        const auto panels = [&](QPoint shift) {
            return QStringList{Desktop::describe("Animation", animation.translated(shift)),
                               Desktop::describe("Viewport 2", viewport.translated(shift))};
        };
        Desktop desktop;
        desktop.startMarey();
        desktop.place("a.anim", {100, 60, 1200, 760});
        desktop.press("a.anim", {"alt+w", "f"});
        desktop.place("Animation", animation);
        desktop.press("a.anim", {"ctrl+shift+n"});
        desktop.place("Viewport 2", viewport);
        COMPARE_SOON(desktop.panelsOver("a.anim"), panels({}));

        // A place that creeps would do so at each start, and a race with the window manager is lost only at some.
        for (int restart = 0; restart < 5; ++restart) {
            desktop.press("a.anim", {"ctrl+q"});
            QVERIFY(desktop.mareyEndsWell());
            desktop.startMarey();
            COMPARE_SOON(desktop.panelsOver("a.anim"), panels({}));
            COMPARE_SOON(desktop.run("xdotool", {"getactivewindow", "getwindowname"}), "a.anim – Marey\n");
        }

        // Another document has its own, which step aside as its window does.
        desktop.press("a.anim", {"ctrl+n"});
        COMPARE_SOON(desktop.panelsOver("Untitled"), panels({28, 28}));
        desktop.press("a.anim", {"Home"});
        COMPARE_SOON(desktop.panelsOver("a.anim"), panels({}));
        desktop.press("a.anim", {"ctrl+w"});
        COMPARE_SOON(desktop.windows().size(), 3);
        QCOMPARE(desktop.panelsOver("Untitled"), panels({28, 28}));
    }
};

QTEST_GUILESS_MAIN(FloatingPanelsTest)

} // namespace floating_panels_test

#include "FloatingPanelsTest.moc"
