#pragma once

#include <QWidget>

namespace marey::common {

/// Makes keys such as F go to the view under the pointer: `view` takes the focus when the pointer enters it, unless the
/// user is typing in a field.
void focusOnHover(QWidget &view);

} // namespace marey::common
