#pragma once

#include "model/io/csv/Binder.h"
#include "model/io/csv/Table.h"

/// Reading the table that writeKeys writes: a row for each key.
namespace marey::io::csv {

bool holdsKeys(const Table &table);

/// `times` are by row. Bad input throws a Failure.
scene::CurveSet readKeys(const Table &table, const std::vector<double> &times, Binder &binder,
                         const scene::Scene &scene, const scene::Catalog &catalog, Warnings &warnings);

} // namespace marey::io::csv
