#include "model/kinematics/PlainJoints.h"

#include <array>
#include <cstring>

// Every function that passes a vector is inlined, so there is no calling convention to warn of.
#pragma GCC diagnostic ignored "-Wpsabi"

// Clang leaves out the constructors that a clone calls, and a clone is chosen before TSan has started.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define MAREY_FOR_EACH_PROCESSOR [[gnu::target_clones("avx2", "default")]]
#else
#define MAREY_FOR_EACH_PROCESSOR
#endif

namespace marey::kinematics {

namespace {

using Four = double __attribute__((vector_size(32)));

/// Four vectors: x, y, z and w of four quaternions, or the columns of one transform.
struct Block {
    Four x;
    Four y;
    Four z;
    Four w;
};

[[gnu::always_inline]] inline Four load(const double *from)
{
    Four four;
    std::memcpy(&four, from, sizeof four);
    return four;
}

[[gnu::always_inline]] inline Block transposed(const Block &in)
{
    const Four a = __builtin_shufflevector(in.x, in.y, 0, 4, 2, 6);
    const Four b = __builtin_shufflevector(in.x, in.y, 1, 5, 3, 7);
    const Four c = __builtin_shufflevector(in.z, in.w, 0, 4, 2, 6);
    const Four d = __builtin_shufflevector(in.z, in.w, 1, 5, 3, 7);
    return {__builtin_shufflevector(a, c, 0, 1, 4, 5), __builtin_shufflevector(b, d, 0, 1, 4, 5),
            __builtin_shufflevector(a, c, 2, 3, 6, 7), __builtin_shufflevector(b, d, 2, 3, 6, 7)};
}

/// The weight sin(t a) / sin(a) of spherical interpolation, as a power series in cos(a) - 1. Neighbouring samples of a
/// capture are so close that a few terms are exact to rounding, and no arc cosine or sine is needed.
class Weight
{
public:
    /// The least cos(a) - 1 that it is good for: a turn of 16 degrees.
    static constexpr double reach = -0.01;

    [[gnu::always_inline]] explicit Weight(double t)
    {
        m_terms[0] = t;
#pragma GCC unroll 5
        for (int i = 1; i < 6; ++i)
            m_terms[i] = m_terms[i - 1] * ((t * t - i * i) * (1.0 / (i * (2 * i + 1))));
    }

    [[gnu::always_inline]] Four at(const Four &x) const
    {
        return m_terms[0] + x * m_terms[1] +
               x * x * (m_terms[2] + x * m_terms[3] + x * x * (m_terms[4] + x * m_terms[5]));
    }

private:
    std::array<double, 6> m_terms;
};

[[gnu::always_inline]] inline Block loadFour(const Quaternion *from)
{
    return transposed({load(from[0].coeffs().data()), load(from[1].coeffs().data()), load(from[2].coeffs().data()),
                       load(from[3].coeffs().data())});
}

MAREY_FOR_EACH_PROCESSOR void slerpFours(const Quaternion *from, const Quaternion *to, double fraction, int count,
                                         Quaternion *out)
{
    const Weight ofFrom(1 - fraction);
    const Weight ofTo(fraction);
    for (int first = 0; first < count; first += 4) {
        const Block a = loadFour(from + first);
        const Block b = loadFour(to + first);
        const Four x = (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w) - 1;
        if (std::min(std::min(x[0], x[1]), std::min(x[2], x[3])) < Weight::reach) [[unlikely]] {
            for (int i = first; i < first + 4; ++i)
                out[i] = from[i].slerp(fraction, to[i]);
            continue;
        }
        const Four s = ofFrom.at(x);
        const Four t = ofTo.at(x);
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
            const Four between =
                s[i] * load(from[first + i].coeffs().data()) + t[i] * load(to[first + i].coeffs().data());
            std::memcpy(out[first + i].coeffs().data(), &between, sizeof between);
        }
    }
}

/// The nine entries, column by column, of four rotation matrices.
using Matrices = std::array<std::array<double, 4>, 9>;

[[gnu::always_inline]] inline void toMatrices(const Block &q, Matrices &matrices)
{
    const Four x = q.x + q.x;
    const Four y = q.y + q.y;
    const Four z = q.z + q.z;
    const auto put = [&](int entry, const Four &four)
                         __attribute__((always_inline)) { std::memcpy(matrices[entry].data(), &four, sizeof four); };
    put(0, 1 - q.y * y - q.z * z);
    put(1, q.x * y + q.w * z);
    put(2, q.x * z - q.w * y);
    put(3, q.x * y - q.w * z);
    put(4, 1 - q.x * x - q.z * z);
    put(5, q.y * z + q.w * x);
    put(6, q.x * z + q.w * y);
    put(7, q.y * z - q.w * x);
    put(8, 1 - q.x * x - q.y * y);
}

[[gnu::always_inline]] inline Block columnsOf(const Transform &transform)
{
    const double *m = transform.data();
    return {Four{m[0], m[1], m[2], 0}, Four{m[3], m[4], m[5], 0}, Four{m[6], m[7], m[8], 0},
            Four{m[9], m[10], m[11], 0}};
}

/// Each column's spare fourth number is overwritten by the next column.
[[gnu::always_inline]] inline void store(const Block &columns, Transform &transform)
{
    const Four last = __builtin_shufflevector(columns.z, columns.w, 2, 4, 5, 6);
    std::memcpy(transform.data(), &columns.x, sizeof last);
    std::memcpy(transform.data() + 3, &columns.y, sizeof last);
    std::memcpy(transform.data() + 6, &columns.z, sizeof last);
    std::memcpy(transform.data() + 8, &last, sizeof last);
}

MAREY_FOR_EACH_PROCESSOR void placeAll(const PlainJoint *joints, int count, const Vector3 *translations,
                                       const Quaternion *rotations, Transform *world)
{
    // The rotations do not depend on each other, so they become matrices four at a time.
    std::array<Matrices, PlainJoint::mostAtOnce / 4> local;
    for (int first = 0; first < count; first += 4) {
        const auto of = [&](int lane) __attribute__((always_inline)) {
            return rotations[joints[std::min(first + lane, count - 1)].bone].coeffs().data();
        };
        toMatrices(transposed({load(of(0)), load(of(1)), load(of(2)), load(of(3))}), local[first / 4]);
    }

    // Children read their parents from whole vectors: reading back the packed copy would stall on its stores.
    std::array<Block, PlainJoint::mostAtOnce> placed;
    for (int i = 0; i < count; ++i) {
        // A parent from outside borrows the joint's own place.
        if (joints[i].parent < 0)
            placed[i] = columnsOf(world[joints[i].parent]);
        const Block &p = placed[joints[i].parent < 0 ? i : joints[i].parent];
        const Matrices &m = local[i / 4];
        const int lane = i % 4;
        const double *t = translations[joints[i].bone].data();
        const Block product{p.x * m[0][lane] + p.y * m[1][lane] + p.z * m[2][lane],
                            p.x * m[3][lane] + p.y * m[4][lane] + p.z * m[5][lane],
                            p.x * m[6][lane] + p.y * m[7][lane] + p.z * m[8][lane],
                            (p.x * t[0] + p.y * t[1]) + (p.z * t[2] + p.w)};
        placed[i].x = product.x;
        placed[i].y = product.y;
        placed[i].z = product.z;
        placed[i].w = product.w;
        store(product, world[i]);
    }
}

} // namespace

void slerpRows(const Quaternion *from, const Quaternion *to, double fraction, int count, Quaternion *out)
{
    slerpFours(from, to, fraction, count, out);
}

void placePlainJoints(std::span<const PlainJoint> joints, const Vector3 *translations, const Quaternion *rotations,
                      Transform *world)
{
    placeAll(joints.data(), static_cast<int>(joints.size()), translations, rotations, world);
}

} // namespace marey::kinematics
