#pragma once

#include "particles/Kind.h"

namespace marey::particles {

Kind ropeKind();

} // namespace marey::particles
