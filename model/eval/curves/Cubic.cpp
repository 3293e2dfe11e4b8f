#include "model/eval/curves/Cubic.h"

#include <cmath>

namespace marey::eval {

namespace {

/// Exact at both ends, and where the ends are equal.
CurvePoint between(CurvePoint a, CurvePoint b, double u)
{
    return u == 1 ? b : a + u * (b - a);
}

CurvePoint tangentOn(const CubicPiece &p, double u)
{
    return 3 * between(between(p[1] - p[0], p[2] - p[1], u), between(p[2] - p[1], p[3] - p[2], u), u);
}

} // namespace

std::pair<CubicPiece, CubicPiece> split(const CubicPiece &piece, double u)
{
    const CurvePoint a = between(piece[0], piece[1], u);
    const CurvePoint b = between(piece[1], piece[2], u);
    const CurvePoint c = between(piece[2], piece[3], u);
    const CurvePoint ab = between(a, b, u);
    const CurvePoint bc = between(b, c, u);
    const CurvePoint on = between(ab, bc, u);
    return {{piece[0], a, ab, on}, {on, bc, c, piece[3]}};
}

CurvePoint pointOn(const CubicPiece &piece, double u)
{
    return split(piece, u).first[3];
}

double parameterAt(const CubicPiece &piece, double time)
{
    if (time >= piece[3].time)
        return 1;
    if (time <= piece[0].time)
        return 0;
    // Newton's method, kept inside a bracket. Most types move evenly in time, and stop at the first guess.
    const double tolerance = 1e-15 * (std::abs(piece[0].time) + std::abs(piece[3].time));
    double low = 0;
    double high = 1;
    double u = (time - piece[0].time) / (piece[3].time - piece[0].time);
    for (int round = 0; round < 64; ++round) {
        const double error = pointOn(piece, u).time - time;
        if (std::abs(error) <= tolerance)
            break;
        (error > 0 ? high : low) = u;
        const double next = u - error / tangentOn(piece, u).time;
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}

Derivatives derivativesOn(const CubicPiece &piece, double u)
{
    const double value = pointOn(piece, u).value;
    const CurvePoint first = tangentOn(piece, u);
    if (first.time <= 1e-12)
        return {value};
    const CurvePoint second =
        6 * between((piece[2] - piece[1]) - (piece[1] - piece[0]), (piece[3] - piece[2]) - (piece[2] - piece[1]), u);
    const double velocity = first.value / first.time;
    return {value, velocity, (second.value - velocity * second.time) / (first.time * first.time)};
}

} // namespace marey::eval
