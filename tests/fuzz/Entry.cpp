// What libFuzzer calls. MAREY_FUZZ names the target.
#include "tests/fuzz/Targets.h"

#include <cstdint>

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
