#pragma once

#include "particles/Kind.h"

namespace marey::particles {

Kind flockKind();

} // namespace marey::particles
