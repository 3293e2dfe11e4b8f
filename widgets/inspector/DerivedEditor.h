#pragma once

#include "widgets/inspector/PropertyEditor.h"

namespace marey::inspector {

/// A row for each other way of seeing one of the subject's numbers, such as a field of view as a focal length. Typing
/// there changes the number itself, and nothing more is stored. The caller owns them.
std::vector<PropertyEditor *> makeDerivedEditors(const Subject &subject, const scene::PropertySpec &spec);

} // namespace marey::inspector
