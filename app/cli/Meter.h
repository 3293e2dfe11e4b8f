#pragma once

#include "model/base/Progress.h"

#include <QElapsedTimer>

#include <thread>

namespace marey::cli {

/// Such as "about 40 s left". Empty until there is enough to go by.
QString timeLeft(double seconds, double fraction);

/// A Progress that shows on a terminal once it has lasted a second, with the time that is left. The tasks of a batch
/// show none, since the batch has its own.
class Meter : public Progress
{
public:
    /// `doing` is such as "reading". Empty, it never shows.
    explicit Meter(const QString &doing);

private:
    std::jthread m_watcher;
};

} // namespace marey::cli
