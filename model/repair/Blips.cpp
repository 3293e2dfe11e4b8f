#include "model/repair/Blips.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// Third differences keep little of a movement and most of a spike.
constexpr int order = 3;
constexpr int widest = 3;

struct Shape {
    /// `weight` is greater for a shape that a healthy capture has less often.
    Shape(std::initializer_list<double> heights, double weight);

    int width;
    double weight;
    /// Its differences, and the sum of their squares.
    std::vector<double> pattern;
    double energy = 0;
    /// Degrees.
    double leastHeight = 0;
};

Shape::Shape(std::initializer_list<double> heights, double weight)
    : width(static_cast<int>(heights.size())), weight(weight), pattern(order)
{
    std::ranges::copy(heights, std::back_inserter(pattern));
    pattern.resize(pattern.size() + order);
    pattern = differences(pattern, order);
    for (const double step : pattern)
        energy += step * step;
}

std::vector<Shape> shapesAt(double fps)
{
    std::vector<Shape> shapes{{{1}, 1}, {{1, 0.5}, 1}, {{0.5, 1}, 1}, {{1, 1}, 2}, {{1, 1, 1}, 2}, {{0.5, 1, 0.5}, 2}};
    // A swell that lasts a fifth of a second is a flick, unless no limb could go so far and back.
    shapes.back().leastHeight = fps > 22 ? 0 : 35;
    return shapes;
}

/// A signal's differences, to which shapes that start at a frame are fitted.
class Trace
{
public:
    explicit Trace(const Signal &signal) : m_errors(differences(signal.samples, order)) {}

    /// The frames at which the shape can start with all of its pattern in view.
    FrameRange startsOf(const Shape &shape) const { return {order, static_cast<int>(m_errors.size()) - shape.width}; }

    /// By least squares.
    Sample height(const Shape &shape, int first) const
    {
        Sample sum = Sample::Zero();
        for (int at = 0; at < shape.width + order; ++at)
            sum += shape.pattern[at] * m_errors[first - order + at];
        return sum / shape.energy;
    }

    /// The height in standard errors, going by what the shape leaves unexplained in and around it. A joint that swings
    /// about one axis hides little about the others.
    double clarity(const Shape &shape, int first) const
    {
        constexpr int margin = 2;
        constexpr double leastError = 0.2;
        const Sample fitted = height(shape, first);
        const FrameRange seen{std::max(first - order - margin, 0),
                              std::min<int>(first + shape.width + margin, static_cast<int>(m_errors.size())) - 1};
        Eigen::Matrix4d spread = Eigen::Matrix4d::Zero();
        for (int at = seen.first; at <= seen.last; ++at) {
            const int inShape = at - first + order;
            const bool isIn = inShape >= 0 && inShape < shape.width + order;
            const Sample rest = m_errors[at] - (isIn ? shape.pattern[inShape] : 0) * fitted;
            spread += rest * rest.transpose() / (seen.count() - 1);
        }
        spread.diagonal().array() += 0.05 * spread.trace() + leastError;
        return std::sqrt(shape.energy * fitted.dot(spread.llt().solve(fitted)));
    }

    /// The sizes of the heights at those of these frames where the shape can start.
    std::vector<double> heights(const Shape &shape, FrameRange frames) const
    {
        std::vector<double> sizes;
        const FrameRange starts = startsOf(shape);
        for (int first = std::max(frames.first, starts.first); first <= std::min(frames.last, starts.last); ++first)
            sizes.push_back(height(shape, first).norm());
        return sizes;
    }

private:
    std::vector<Sample> m_errors;
};

struct Candidate {
    const Shape *shape = nullptr;
    int first = 0;
    double height = 0;
    double clarity = 0;
};

/// The clearest fit at each place.
std::vector<Candidate> candidatesIn(const Trace &trace, const std::vector<Shape> &shapes, double least)
{
    std::vector<Candidate> found;
    for (int first = order; first <= trace.startsOf(shapes.front()).last; ++first) {
        for (const Shape &shape : shapes) {
            const double height = first <= trace.startsOf(shape).last ? trace.height(shape, first).norm() : 0;
            if (height <= std::max(least, shape.leastHeight))
                continue;
            const Candidate candidate{&shape, first, height, trace.clarity(shape, first)};
            if (found.empty() || first - found.back().first > widest)
                found.push_back(candidate);
            else if (candidate.clarity > found.back().clarity)
                found.back() = candidate;
        }
    }
    return found;
}

/// The third highest of its kind within `reach` frames, since the two above may be blips too.
double habitOf(const Trace &trace, const Candidate &blip, int reach)
{
    constexpr int apart = widest + 2;
    std::vector<double> others = trace.heights(*blip.shape, {blip.first - reach, blip.first - apart});
    std::ranges::copy(trace.heights(*blip.shape, {blip.first + apart, blip.first + reach}), std::back_inserter(others));
    if (others.size() < 3)
        return blip.height;
    std::ranges::nth_element(others, others.begin() + 2, std::greater());
    return others[2];
}

} // namespace

std::vector<std::vector<FrameRange>> blipsOf(const Subject &subject, std::span<const Signal> all, double least)
{
    /// Healthy captures, thinned out to 20 to 60 frames a second, seldom pass this.
    constexpr double leastEvidence = 44;
    /// Being further than this above the rest proves nothing more.
    constexpr double greatestRatio = 8;

    std::vector<std::vector<FrameRange>> blips(all.size());

    const std::vector<Shape> shapes = shapesAt(subject.motion.fps);
    const std::vector<Trace> traces(all.begin(), all.end());
    const std::vector<std::vector<int>> neighbours = neighboursOf(subject, all);
    for (std::size_t at = 0; at < all.size(); ++at) {
        for (const Candidate &blip : candidatesIn(traces[at], shapes, least)) {
            const double negligible = blip.height / greatestRatio;
            const double habit = std::max(habitOf(traces[at], blip, subject.framesIn(5)), negligible);
            double echo = negligible;
            for (const int other : neighbours[at]) {
                for (const double height : traces[other].heights(*blip.shape, {blip.first - 1, blip.first + 1}))
                    echo = std::max(echo, height);
            }
            const double oddness = std::sqrt(blip.height / std::sqrt(habit * echo));
            if (blip.clarity * oddness * blip.shape->weight > leastEvidence)
                blips[at].push_back({blip.first, blip.first + blip.shape->width - 1});
        }
    }
    return blips;
}

} // namespace marey::animation::repair
