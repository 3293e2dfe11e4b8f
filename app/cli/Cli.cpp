#include "app/cli/Cli.h"

#include "model/io/acclaim/SkeletonFinder.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <csignal>

namespace marey::cli {

namespace {

using Commands = std::vector<Command>;

Commands plainCommandsAnd(const Commands &more)
{
    Commands all{infoCommand(),      convertCommand(), curvesCommand(),  positionsCommand(),
                 particlesCommand(), walkCommand(),    loopCommand(),    checkCommand(),
                 fixCommand(),       reduceCommand(),  retargetCommand()};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

std::optional<Command> commandNamed(const Commands &commands, const QString &name)
{
    for (const Command &command : commands) {
        if (command.name == name)
            return command;
    }
    return std::nullopt;
}

bool asksForHelp(const QString &word)
{
    return word == "--help" || word == "-h" || word == "help";
}

bool asksForVersion(const QString &word)
{
    return word == "--version" || word == "-v";
}

QString overview(const Commands &commands)
{
    QString text = "Usage: marey [FILE...]          Opens the workstation\n"
                   "       marey COMMAND ARGUMENTS  Needs no display\n\n"
                   "Marey is a desktop animation workstation.\n\nCommands:\n";
    for (const Command &command : commands)
        text += "  " + (command.name + ' ' + command.operandNames()).leftJustified(23) + ' ' + command.summary + '\n';
    return text + "\nOptions:\n"
                  "  -h, --help              Shows this; after a command, shows that command's options\n"
                  "  -v, --version           Shows the version\n\n"
                  "Exit status: 0 done, 1 bad input or a failure, 2 wrong usage, 3 check --strict found faults.\n";
}

Status runCommand(const Command &command, const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription('\n' + command.summary + '.');
    for (const Operand &operand : command.operands)
        parser.addPositionalArgument(operand.name, operand.help);
    parser.addOptions(command.options);
    parser.addOption({{"h", "help"}, "Shows this."});
    if (!parser.parse(arguments))
        return wrongUsage(parser.errorText(), command.name);
    if (parser.isSet("help")) {
        const QString usage = QString("Usage: marey %1 %2 [options]\n").arg(command.name, command.operandNames());
        return print((usage + parser.helpText().section('\n', 1)).toUtf8());
    }
    const QStringList given = parser.positionalArguments();
    const qsizetype surplus = given.size() - std::ssize(command.operands);
    if (surplus < 0 || (surplus > 0 && std::ranges::none_of(command.operands, &Operand::repeats)) ||
        given.contains(QString()))
        return wrongUsage(QString("%1 takes %2").arg(command.name, command.operandNames()), command.name);

    Result<io::ReadOptions> read = readOptions(parser);
    const Result<Sampling> sampled = sampling(parser);
    if (!read || !sampled)
        return wrongUsage(read ? sampled.error().cause : read.error().cause, command.name);
    io::acclaim::SkeletonFinder skeletons;
    read->skeletons = &skeletons;
    scene::Catalog catalog;
    catalog.loadPlugins(scene::standardPluginFolders());
    return command.run({command.name, parser, catalog, *read, *sampled});
}

Status dispatch(const Commands &commands, QStringList arguments)
{
    const QString first = arguments.value(1);
    if (asksForVersion(first))
        return print("marey " MAREY_VERSION "\n");
    if (first.isEmpty() || asksForHelp(first)) {
        const std::optional<Command> about = commandNamed(commands, arguments.value(2));
        return about ? runCommand(*about, {arguments[0], "--help"}) : print(overview(commands).toUtf8());
    }
    const std::optional<Command> command = commandNamed(commands, first);
    if (!command)
        return wrongUsage(QString("there is no command or file called \"%1\"").arg(first));
    arguments.removeAt(1);
    return runCommand(*command, arguments);
}

} // namespace

bool isPlainCommand(int argc, char **argv)
{
    return argc > 1 && commandNamed(plainCommandsAnd({}), QString::fromLocal8Bit(argv[1]));
}

bool isCommand(int argc, char **argv, const Commands &more)
{
    if (argc < 2)
        return false;
    const QString first = QString::fromLocal8Bit(argv[1]);
    if (commandNamed(plainCommandsAnd(more), first) || asksForHelp(first) || asksForVersion(first))
        return true;
    return !first.startsWith('-') && !first.contains('.') && !first.contains('/') && !QFileInfo::exists(first);
}

void ignoreWriteSignals()
{
    for (const int signal : {SIGPIPE, SIGXFSZ})
        std::signal(signal, SIG_IGN);
}

int run(int argc, char **argv, const Commands &more)
{
    ignoreWriteSignals();
    const QCoreApplication application(argc, argv);
    return static_cast<int>(dispatch(plainCommandsAnd(more), QCoreApplication::arguments()));
}

} // namespace marey::cli
