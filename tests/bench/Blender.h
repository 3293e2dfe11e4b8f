#pragma once

#include <QStringList>

#include <benchmark/benchmark.h>

namespace marey::bench {

/// Runs a script of this folder in Blender, as one manually timed iteration. The script prints "timed N things in S s",
/// and the counter becomes N a second.
void timeInBlender(benchmark::State &state, const QString &script, const char *counter,
                   const QStringList &arguments = {});

} // namespace marey::bench
