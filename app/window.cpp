// marey-window: all of Marey, with the window and the renderer. `marey` starts it.
#include "app/cli/Cli.h"
#include "app/cli/Options.h"
#include "app/cli/OutOfMemory.h"
#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/Opener.h"
#include "app/gui/recovery/Offer.h"
#include "model/base/Hashing.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QApplication>
#include <QStandardPaths>
#include <QTimer>

#include <cstdio>

namespace {

using namespace marey;

int fail(const QString &cause, int status)
{
    std::fprintf(stderr, "marey: %s\n", qPrintable(cli::printable(cause)));
    return status;
}

/// Without a display Qt would abort, with a message about its own plugins.
bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char *name) { return !qEnvironmentVariableIsEmpty(name); });
}

/// Qt would also abort if the display does not answer, and advise reinstalling.
void explainFailedStart(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    if (type == QtFatalMsg)
        std::_Exit(fail("the display cannot be used; \"marey --help\" lists the commands that need none", 1));
    std::fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
}

int runWorkstation(int argc, char **argv)
{
    QCommandLineParser parser;
    parser.addOptions(cli::readingOptions());
    if (!parser.parse({argv, argv + argc}))
        return fail(parser.errorText() + " See \"marey --help\".", 2);
    const Result<io::ReadOptions> options = cli::readOptions(parser);
    if (!options)
        return fail(options.error().toString(), 2);
    if (!hasDisplay())
        return fail("there is no display for the window; \"marey --help\" lists the commands that need none", 1);

    cli::ignoreWriteSignals();
    viewport::prepareOpenGL();
    const QtMessageHandler usual = qInstallMessageHandler(explainFailedStart);
    const QApplication qt(argc, argv);
    qInstallMessageHandler(usual);
    // A desktop's own dialog asks about replacing a name as it was typed, before Qt adds the extension.
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("marey");
    QApplication::setApplicationName("marey");
    QApplication::setApplicationVersion(MAREY_VERSION);
    QApplication::setDesktopFileName("marey");
    QApplication::setWindowIcon(common::icon("marey"));
    common::applyTheme();
    scene::Catalog catalog;
    catalog.loadPlugins(scene::standardPluginFolders());

    gui::Application application(catalog, QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                                              "/marey/recovery");
    gui::MainWindow &window = application.newWindow();
    gui::Opener &opener = window.opener();
    for (const QString &path : parser.positionalArguments())
        opener.open(path, *options);
    if (parser.positionalArguments().isEmpty())
        opener.openExample(gui::firstExample());
    QTimer::singleShot(0, &window, [&window] { gui::offerRecovery(window); });
    return QApplication::exec();
}

} // namespace

int main(int argc, char **argv)
{
    marey::avoidWideHashing();
    marey::cli::reportOutOfMemory();
    const std::vector<cli::Command> drawing{cli::renderCommand()};
    return cli::isCommand(argc, argv, drawing) ? cli::run(argc, argv, drawing) : runWorkstation(argc, argv);
}
