#pragma once

#include <QStringList>

#include <benchmark/benchmark.h>

namespace marey::bench {

/// Runs a program as one manually timed iteration. It prints "timed N things in S s", and the counter becomes N a
/// second.
void timeInPeer(benchmark::State &state, const QString &program, const QStringList &arguments, const char *counter);
/// The same for a script of this folder in Blender.
void timeInBlender(benchmark::State &state, const QString &script, const char *counter,
                   const QStringList &arguments = {});

} // namespace marey::bench
