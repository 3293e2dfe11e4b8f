#pragma once

#include <QMap>
#include <QString>

namespace marey::test {

/// Reads the bytes and puts what they hold to use. Gives the promise that was broken, or else an empty string; a
/// refusal with a cause breaks none.
using FuzzTarget = QString (*)(const QByteArray &bytes);

/// By the name of their seeds' folder and of their dictionary.
const QMap<QString, FuzzTarget> &fuzzTargets();

} // namespace marey::test
