#pragma once

#include "model/base/Progress.h"
#include "model/contacts/Supports.h"
#include "model/repair/Scope.h"
#include "model/repair/Subject.h"

namespace marey::animation::repair {

struct Inspection {
    /// The worst first.
    Faults faults;
    /// These are empty without legs. `heights` are the stances', in metres over the floor.
    std::vector<Stance> stances;
    std::vector<double> heights;
    std::vector<Support> supports;
    /// As a Footwork has it.
    double ramp = 0;
};

/// Each kind is looked for in a copy from which the cruder kinds are gone, so that a spike is not also a slide. If
/// cancelled, it returns what it has.
Inspection inspect(Subject subject, const Options &options, Progress &progress);

/// Mends what `inspect` finds within the scope, as far as that does no harm; see Harm.h. Here and below, the subject
/// must have its `captured` motion.
Effect mend(Subject &subject, const Options &options, const Scope &scope, Progress &progress);

/// Repairs that are made whether or not there is a fault. The first two need legs.
Effect levelAll(Subject &subject, const Options &options);
Effect lockAll(Subject &subject, const Options &options, FrameRange frames);
Effect smoothAll(Subject &subject, const Options &options, FrameRange frames);

} // namespace marey::animation::repair
