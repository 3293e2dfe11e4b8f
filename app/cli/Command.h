#pragma once

#include "app/cli/Console.h"
#include "app/cli/Options.h"

namespace marey::cli {

class OutputGuard;

/// One run of a command, whose operands have been counted and whose shared options are valid.
struct Invocation {
    QString command;
    const QCommandLineParser &parser;
    const scene::Catalog &catalog;
    io::ReadOptions readOptions;
    Sampling sampling;

    /// In a batch, those of one file.
    QStringList operands = parser.positionalArguments();
    /// Set by writeEach.
    const OutputGuard *guard = nullptr;

    QString input() const { return operands.front(); }
    QString output() const { return operands.back(); }

    /// Reports guesses, any failure, and the warnings but for those about `handled`.
    std::optional<scene::Scene> readInput(QStringView handled = {}) const;
    /// The same, at the rate of --fps and cut to --frames.
    std::optional<scene::Scene> readSampled() const;
    /// Cut to --frames; reports any failure.
    std::optional<scene::Scene> trimmed(const scene::Scene &scene) const;
    /// Writes the output if the guard allows it, and reports warnings and any failure.
    Status writeScene(scene::Scene scene) const;
    /// The one that --character names, or else the first. The command must have characterOption.
    Result<NodeId> character(const scene::Scene &scene) const;
    /// Says so if the marks, and not --frames, limit what is written.
    void noteMarks(Timing timing) const;
};

struct Operand {
    QString name;
    QString help;
    /// It may be given more than once.
    bool repeats = false;
};

struct Command {
    QString name;
    QString summary;
    std::vector<Operand> operands;
    QList<QCommandLineOption> options;
    Status (*run)(const Invocation &) = nullptr;

    /// "IN OUT".
    QString operandNames() const;
};

Operand inputOperand();
/// --character.
QCommandLineOption characterOption();

Command checkCommand();
Command convertCommand();
Command curvesCommand();
Command fixCommand();
Command infoCommand();
Command loopCommand();
Command particlesCommand();
Command positionsCommand();
Command reduceCommand();
Command renderCommand();
Command retargetCommand();
Command walkCommand();

} // namespace marey::cli
