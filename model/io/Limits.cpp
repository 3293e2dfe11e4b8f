#include "model/io/Limits.h"

namespace marey::io {

void addWarning(Warnings &warnings, Diagnostic warning)
{
    if (std::ssize(warnings) < maxWarnings)
        warnings.push_back(std::move(warning));
    else if (std::ssize(warnings) == maxWarnings)
        warnings.push_back({tooMany(maxWarnings, "warnings; the rest are left out")});
}

} // namespace marey::io
