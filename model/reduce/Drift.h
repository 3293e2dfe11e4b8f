#pragma once

#include "model/animation/Skeleton.h"

#include <vector>

namespace marey::animation::reduce {

/// Metres. Everything this near to a bone counts as part of it, so that twist has a size.
inline constexpr double girth = 0.1;

/// How a channel moves the points from one down, to first order.
struct Lever {
    int point = 0;
    /// It turns them about that point; otherwise it shifts them.
    bool turns = false;
    /// A row for each of Drift::rows: the radians about the world's axes, or metres along them, for one of its units.
    Eigen::ArrayX3f axes;
};

/// How far each point of a skeleton is from where it should be, at each frame, and what a channel can do about it.
/// A point's error is that of the worst place within `girth` of it, on either of the bones that meet there.
class Drift
{
public:
    /// The points are the skeleton's bones. All start with no error.
    Drift(const Skeleton &skeleton, int frameCount);

    int pointCount() const { return static_cast<int>(m_parents.size()); }
    int frameCount() const { return m_frameCount; }
    /// The size of arrays by frame, which are padded to be worked on several frames at a time.
    static int rowsFor(int frameCount) { return (frameCount + lanes - 1) / lanes * lanes; }
    int rows() const { return rowsFor(m_frameCount); }
    bool moves(const Lever &lever, int point) const { return point >= lever.point && point < m_ends[lever.point]; }

    /// Where it should be.
    void setPlace(int frame, int point, const kinematics::Vector3 &place);
    /// `spin` is the axis of its bone's turn from where it should be, as long as that turn's chord on a unit circle.
    void setError(int frame, int point, const Eigen::Vector3f &shift, const Eigen::Vector3f &spin);

    /// Metres.
    double error(int frame, int point) const;
    /// The same, if a channel that moves the point changed by this much.
    double errorAfter(int frame, int point, const Lever &lever, double change) const;

    /// The most that one unit of the channel moves anything, in metres.
    Eigen::ArrayXf reach(const Lever &lever) const;
    /// Lessens how far the channel may fall and rise, which are not negative, until no error would grow past `limit`.
    void narrow(const Lever &lever, float limit, Eigen::ArrayXf &falls, Eigen::ArrayXf &rises) const;
    void move(const Lever &lever, const Eigen::ArrayXf &changes);

    static constexpr int lanes = 4;
    using Vectors = Eigen::Array<float, lanes, 3>;

private:
    struct State {
        Vectors place = Vectors::Zero();
        Vectors shift = Vectors::Zero();
        Vectors spin = Vectors::Zero();
    };

    /// Point by point, so that a channel which moves few of them reads a few unbroken runs, however long the take.
    std::size_t indexOf(int frame, int point) const
    {
        return static_cast<std::size_t>(point) * (rows() / lanes) + frame / lanes;
    }
    /// The point whose spin is that of the bone that ends at this one.
    int above(int point) const { return m_parents[point] < 0 ? point : m_parents[point]; }
    /// How the point moves with the channel, in the block of frames that starts at `frame`.
    Vectors velocity(int frame, int point, const Lever &lever) const;

    std::vector<int> m_parents;
    /// One past each point's last descendant.
    std::vector<int> m_ends;
    int m_frameCount;
    std::vector<State> m_states;
};

} // namespace marey::animation::reduce
