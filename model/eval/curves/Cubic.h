#pragma once

#include <marey/plugin/CurveEvaluator.h>

#include <utility>

/// Arithmetic on one cubic piece. `u` runs from 0 to 1 along it.
namespace marey::eval {

using plugin::CubicPiece;
using plugin::CurvePoint;

/// A value, and its first two derivatives by time.
struct Derivatives {
    double value = 0;
    double velocity = 0;
    double acceleration = 0;
};

CurvePoint pointOn(const CubicPiece &piece, double u);
/// The `u` at which the piece reaches `time`; the nearer end for a time outside it.
double parameterAt(const CubicPiece &piece, double time);
/// Where time stands still along the piece, the derivatives are zero.
Derivatives derivativesOn(const CubicPiece &piece, double u);
/// The two halves, by de Casteljau's construction.
std::pair<CubicPiece, CubicPiece> split(const CubicPiece &piece, double u = 0.5);

} // namespace marey::eval
