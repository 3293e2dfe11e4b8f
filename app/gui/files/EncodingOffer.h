#pragma once

#include "model/io/Format.h"

#include <functional>

namespace marey::gui {

class MainWindow;

/// If one of the banner's `messages` is about a file's encoding, gives it a button that asks for another and calls
/// `retry` with that among the options. Returns whether it did.
bool offerEncodings(MainWindow &window, const Warnings &messages, const io::ReadOptions &options,
                    const std::function<void(const io::ReadOptions &)> &retry);

} // namespace marey::gui
