#pragma once

#include "particles/Kind.h"

namespace marey::particles {

Kind emitterKind();

} // namespace marey::particles
