// What libFuzzer calls. MAREY_FUZZ names the target.
#include "tests/fuzz/Targets.h"

#include <QRegularExpression>

#include <array>
#include <cstdint>
#include <random>

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    static const marey::test::FuzzTarget target = marey::test::fuzzTargets().value(qEnvironmentVariable("MAREY_FUZZ"));
    if (!target)
        qFatal("Set MAREY_FUZZ to one of %s", qPrintable(marey::test::fuzzTargets().keys().join(", ")));
    const QString fault = target(QByteArray(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size)));
    if (!fault.isEmpty())
        qFatal("%s", qPrintable(fault));
    return 0;
}

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t *data, std::size_t size, std::size_t most);

/// Changing bytes at random mostly breaks the syntax, so every other mutation swaps a number for an awkward one.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t *data, std::size_t size, std::size_t most, unsigned seed)
// NOLINTEND(readability-identifier-naming)
{
    static const QRegularExpression number(R"(-?\d[\d.]*(e-?\d+)?)");
    static constexpr std::array awkward{"0",    "-1",    "1",      "2",     "90",     "180",  "0.001",
                                        "1e-9", "1e-30", "1e-320", "1000",  "99999",  "1e9",  "2147483647",
                                        "1e19", "1e39",  "1e160",  "1e308", "-1e308", "-1e10"};
    std::mt19937 random(seed);
    QString text = QString::fromLatin1(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size));
    const QRegularExpressionMatch found = number.match(text, static_cast<qsizetype>(random() % (size + 1)));
    if (random() % 2 == 0 || !found.hasMatch())
        return LLVMFuzzerMutate(data, size, most);
    text.replace(found.capturedStart(), found.capturedLength(), awkward[random() % awkward.size()]);
    const QByteArray changed = text.toLatin1().left(static_cast<qsizetype>(most));
    std::ranges::copy(changed, data);
    return changed.size();
}
