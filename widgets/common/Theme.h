#pragma once

#include <QColor>
#include <QIcon>

namespace marey::common {

/// The colours of the dark theme, for what widgets paint themselves.
namespace colors {
inline constexpr QColor window{0x23, 0x25, 0x2a};
/// Behind trees, graphs and fields.
inline constexpr QColor base{0x1a, 0x1c, 0x20};
inline constexpr QColor raised{0x2f, 0x32, 0x39};
/// Behind the titles of panels and sections.
inline constexpr QColor header{0x2a, 0x2d, 0x33};
inline constexpr QColor line{0x38, 0x3b, 0x43};
inline constexpr QColor text{0xd9, 0xdc, 0xe2};
inline constexpr QColor dimText{0x8b, 0x91, 0x9d};
/// The playhead, focus and selected rows.
inline constexpr QColor accent{0x4c, 0x9a, 0xff};
/// Behind selected text, rows and checked buttons.
inline constexpr QColor highlight{0x2b, 0x50, 0x86};
/// Captured samples, wherever they are marked.
inline constexpr QColor captured{0x4f, 0xb8, 0xb0};
/// Keys, wherever they are marked.
inline constexpr QColor key{0xf2, 0xc1, 0x4e};
/// What is selected in the viewport.
inline constexpr QColor selection{0xff, 0x9f, 0x43};
/// A value that is changed but not keyed, and warnings.
inline constexpr QColor held{0xff, 0x7a, 0x59};
inline constexpr QColor error{0xf2, 0x5f, 0x5c};
inline constexpr std::array<QColor, 3> axes{QColor(0xf0, 0x5d, 0x5e), QColor(0x7c, 0xcb, 0x5a),
                                            QColor(0x56, 0x9c, 0xf5)};
} // namespace colors

/// Red, green or blue for a channel that ends in .x, .y or .z (or .r, .g or .b), and a colour of its own for any other.
QColor channelColor(const QString &channel);

/// The icon resources/icons/NAME.svg, or "unknown" if there is none.
QIcon icon(const QString &name);

/// Gives the running QApplication Marey's style, palette and font. A QLabel whose property "dim" or "warning" is true
/// takes that colour.
void applyTheme();

} // namespace marey::common
