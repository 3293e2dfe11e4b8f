#pragma once

#include "model/contacts/RootMotion.h"
#include "model/io/Format.h"

#include <QCommandLineParser>

/// The options that several commands share. A failure's cause is a mistake in usage.
namespace marey::cli {

/// --skeleton, --unit, --up, --source-fps and --encoding, which the window takes too.
QList<QCommandLineOption> readingOptions();
/// Those, and --clip.
QList<QCommandLineOption> inputOptions();
/// The parser must have readingOptions.
Result<io::ReadOptions> readOptions(const QCommandLineParser &parser);

struct Sampling {
    std::optional<double> fps;
    /// Counted at the output's rate.
    std::optional<FrameRange> frames;
};

/// --fps and --frames.
QList<QCommandLineOption> samplingOptions();
/// Empty if the parser lacks samplingOptions.
Result<Sampling> sampling(const QCommandLineParser &parser);

/// --root.
QCommandLineOption rootOption();
/// The parser must have rootOption.
Result<animation::Root> rootOf(const QCommandLineParser &parser);

} // namespace marey::cli
