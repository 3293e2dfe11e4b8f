#pragma once

#include "model/base/Result.h"

#include <exception>
#include <new>

namespace marey::io {

/// Carries bad input out of the depths of a parser. It never leaves this library: `catching` makes it a Result.
struct Failure : std::exception {
    explicit Failure(Diagnostic why) : diagnostic(std::move(why)) {}

    Diagnostic diagnostic;
};

[[noreturn]] inline void failAt(int line, const QString &cause)
{
    throw Failure({.cause = cause, .line = line});
}

/// Calls `work()`, which gives a Result, and fails if the memory runs out meanwhile.
template <typename Work>
std::invoke_result_t<Work> withinMemory(const Work &work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return Diagnostic{"there is not enough memory for this file"};
    }
}

/// Calls `work(warnings)`, which gives a T or throws a Failure. It fails too if the memory runs out.
template <typename T, typename Work>
Result<T> catching(const Work &work)
{
    return withinMemory([&]() -> Result<T> {
        Warnings warnings;
        try {
            T value = work(warnings);
            return {std::move(value), std::move(warnings)};
        } catch (const Failure &failure) {
            return {failure.diagnostic, std::move(warnings)};
        }
    });
}

/// The result, with `path` as the file of every message that names none.
template <typename T>
Result<T> inFile(Result<T> result, const QString &path)
{
    const auto placed = [&](Diagnostic message) {
        if (message.file.isEmpty())
            message.file = path;
        return message;
    };
    Warnings warnings;
    for (const Diagnostic &warning : result.warnings())
        warnings.push_back(placed(warning));
    if (!result)
        return {placed(result.error()), std::move(warnings)};
    return {std::move(*result), std::move(warnings)};
}

} // namespace marey::io
