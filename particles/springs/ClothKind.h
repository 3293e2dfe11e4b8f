#pragma once

#include "particles/Kind.h"

namespace marey::particles {

Kind clothKind();

} // namespace marey::particles
