#pragma once

#include <QString>

#include <vector>

namespace marey::gui {

/// A scene that is built into the program.
struct Example {
    QString title;
    QString path;
};

/// By title.
std::vector<Example> examples();
/// The one that opens when no file is named.
Example firstExample();

} // namespace marey::gui
