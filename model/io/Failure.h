#pragma once

#include "model/scene/Result.h"

#include <exception>

namespace marey::io {

/// Carries bad input out of the depths of a parser. It never leaves this library: `catching` makes it a Result.
struct Failure : std::exception {
    explicit Failure(scene::Diagnostic why) : diagnostic(std::move(why)) {}

    scene::Diagnostic diagnostic;
};

[[noreturn]] inline void failAt(int line, const QString &cause)
{
    throw Failure({.cause = cause, .line = line});
}

/// Calls `work(warnings)`, which gives a T or throws a Failure.
template <typename T, typename Work>
scene::Result<T> catching(const Work &work)
{
    scene::Warnings warnings;
    try {
        T value = work(warnings);
        return {std::move(value), std::move(warnings)};
    } catch (const Failure &failure) {
        return {failure.diagnostic, std::move(warnings)};
    }
}

/// The result, with `path` as the file of every message that names none.
template <typename T>
scene::Result<T> inFile(scene::Result<T> result, const QString &path)
{
    const auto placed = [&](scene::Diagnostic message) {
        if (message.file.isEmpty())
            message.file = path;
        return message;
    };
    scene::Warnings warnings;
    for (const scene::Diagnostic &warning : result.warnings())
        warnings.push_back(placed(warning));
    if (!result)
        return {placed(result.error()), std::move(warnings)};
    return {std::move(*result), std::move(warnings)};
}

} // namespace marey::io
