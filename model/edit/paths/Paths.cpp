#include "model/edit/paths/Paths.h"

#include "model/edit/nodes/Values.h"
#include "model/eval/travel/Paths.h"
#include "model/paths/Pace.h"
#include "model/paths/PathLength.h"

#include <algorithm>
#include <functional>

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// A path while it is changed.
struct Draft {
    std::vector<PathPoint> points;
    bool isClosed = false;
    /// Seconds from the last point back to the first, even where the node leaves that to be worked out.
    double closing = 0;
    /// Times have been given, which an even pace would overrule.
    bool isTimed = false;

    animation::Path spline() const { return {points, isClosed, closing}; }
    int last() const { return static_cast<int>(points.size()) - 1; }
    bool rests(int point) const { return points[point].velocity == Vec3{}; }
    bool isEnd(int point) const { return !isClosed && (point == 0 || point == last()); }

    double gapAfter(int point) const { return point == last() ? closing : points[point + 1].time - points[point].time; }
    void widenGapAfter(int point, double seconds)
    {
        if (point == last())
            closing += seconds;
        for (PathPoint &later : std::span(points).subspan(point + 1))
            later.time += seconds;
    }
};

double closingOf(const animation::Path &path)
{
    return path.isClosed() ? path.end() - path.knots()[path.knots().size() - 2].time : 0;
}

Result<> check(const Draft &draft)
{
    const auto isValid = [](double number) { return animation::validOnPath.contains(number); };
    for (int at = 0; at <= draft.last(); ++at) {
        const PathPoint &point = draft.points[at];
        if (!isValid(point.time) || !isValid(draft.closing) || !std::ranges::all_of(point.position, isValid) ||
            !std::ranges::all_of(point.velocity.value_or(Vec3{}), isValid))
            return Diagnostic{"a path's times, places and velocities must stay within a million of zero"};
        if ((at < draft.last() || (draft.isClosed && at > 0)) && draft.gapAfter(at) <= sameTime)
            return Diagnostic{"two points of a path cannot be at the same time"};
    }
    return {};
}

using Change = std::function<Result<>(Draft &)>;

Result<Scene> changePath(const Scene &scene, const eval::Context &context, const NodeId &id, const Change &change)
{
    const Node *found = scene.find(id);
    if (!found || !isPath(*found))
        return Diagnostic{QString("\"%1\" is not a path").arg(found ? found->name : id.text())};
    eval::PathSource source(*found, context);
    Draft draft{source.points ? *source.points : std::vector<PathPoint>(), source.isClosed, closingOf(source.spline())};
    if (const Result<> made = change(draft); !made)
        return made.error();
    if (const Result<> sound = check(draft); !sound)
        return sound.error();

    Node node = *found;
    source.points = node.points = draft.points.empty() ? PathPoints() : PathPoints(draft.points);
    source.isClosed = draft.isClosed;
    if (draft.isTimed)
        node.values.erase("even");
    const Scene result = setValue(scene.withNode(std::move(node)), context, id, "closed", draft.isClosed);
    const bool closesSo = !draft.isClosed || std::abs(closingOf(source.spline()) - draft.closing) <= sameTime;
    return closesSo ? result : setValue(result, context, id, "closing", draft.closing);
}

Result<Scene> changePoint(const Scene &scene, const eval::Context &context, const NodeId &id, int point,
                          const std::function<void(Draft &)> &change)
{
    return changePath(scene, context, id, [&](Draft &draft) -> Result<> {
        if (point < 0 || point > draft.last())
            return Diagnostic{"the path has no such point"};
        change(draft);
        return {};
    });
}

void closeAtMeanSpeed(Draft &draft)
{
    double length = 0;
    for (int at = 0; at < draft.last(); ++at)
        length += (toVector(draft.points[at + 1].position) - toVector(draft.points[at].position)).norm();
    const PathPoint &first = draft.points.front();
    const PathPoint &last = draft.points.back();
    const double share = (toVector(last.position) - toVector(first.position)).norm() / length;
    draft.closing = (last.time - first.time) * (share > 1e-6 ? share : 1.0 / draft.last());
    draft.isClosed = true;
}

} // namespace

Result<NodeEdit> addPath(const Scene &scene, const eval::Context &context, const QString &name,
                         std::vector<PathPoint> points, bool isClosed)
{
    if (points.size() < 2)
        return Diagnostic{"a path needs at least two points"};
    Result<NodeEdit> added = addNode(scene, {.name = name, .type = "path"});
    if (!added)
        return added;
    const NodeId id = added->nodes.front();
    const Result<Scene> filled = changePath(added->scene, context, id, [&](Draft &draft) {
        draft.points = std::move(points);
        if (isClosed)
            closeAtMeanSpeed(draft);
        return Result<>();
    });
    if (!filled)
        return filled.error();
    return NodeEdit{showWholePath(*filled, context, id), {id}};
}

Result<Scene> appendPoint(const Scene &scene, const eval::Context &context, const NodeId &id, const Vec3 &position)
{
    return changePath(scene, context, id, [&](Draft &draft) {
        PathPoint added{0, position, draft.isClosed ? std::nullopt : std::optional(Vec3{})};
        if (!draft.points.empty()) {
            PathPoint &before = draft.points.back();
            const double gap = animation::walkingTime(before.position, position);
            if (!draft.rests(draft.last()))
                added.velocity.reset();
            if (added.velocity && draft.last() > 0)
                before.velocity.reset();
            added.time = before.time + gap + (added.velocity ? animation::easingTime(gap) : 0);
            draft.closing = animation::walkingTime(position, draft.points.front().position);
        }
        draft.points.push_back(added);
        return Result<>();
    });
}

Result<Scene> insertPoint(const Scene &scene, const eval::Context &context, const NodeId &id, double time)
{
    return changePath(scene, context, id, [&](Draft &draft) -> Result<> {
        const animation::Path before = draft.spline();
        if (!(time > before.start() && time < before.end()))
            return Diagnostic{"a point can be inserted only between two others"};
        const auto at = std::ranges::upper_bound(draft.points, time, {}, &PathPoint::time) - draft.points.begin();
        if (at > draft.last())
            draft.closing = before.end() - time;
        draft.points.insert(draft.points.begin() + at, PathPoint{time, toValue(before.position(time))});
        const animation::Path after = draft.spline();
        for (const auto near : {at - 1, at, (at + 1) % std::ssize(draft.points)}) {
            const Vector3 wanted = before.velocity(draft.points[near].time);
            if (!draft.points[near].velocity && !after.knots()[near].velocity.isApprox(wanted, 1e-9))
                draft.points[near].velocity = toValue(wanted);
        }
        return {};
    });
}

Result<Scene> deletePoint(const Scene &scene, const eval::Context &context, const NodeId &id, int point)
{
    if (const Node *path = scene.find(id); path && path->points && path->points->size() <= 2)
        return Diagnostic{"a path needs at least two points"};
    return changePoint(scene, context, id, point, [&](Draft &draft) {
        if (point == 0 || point == draft.last())
            draft.closing += draft.gapAfter(point == 0 ? 0 : point - 1);
        if (draft.isEnd(point) && draft.rests(point))
            draft.points[point == 0 ? 1 : point - 1].velocity = Vec3{};
        draft.points.erase(draft.points.begin() + point);
    });
}

Result<Scene> movePoint(const Scene &scene, const eval::Context &context, const NodeId &id, int point,
                        const Vec3 &position)
{
    return changePoint(scene, context, id, point, [&](Draft &draft) {
        const Vec3 was = std::exchange(draft.points[point].position, position);
        for (const int step : {-1, 1}) {
            for (int at = point + step; draft.rests(point) && at >= 0 && at <= draft.last() && draft.rests(at) &&
                                        draft.points[at].position == was;
                 at += step)
                draft.points[at].position = position;
        }
    });
}

Result<Scene> setPointVelocity(const Scene &scene, const eval::Context &context, const NodeId &id, int point,
                               const std::optional<Vec3> &velocity)
{
    return changePoint(scene, context, id, point, [&](Draft &draft) { draft.points[point].velocity = velocity; });
}

Result<Scene> setPointTime(const Scene &scene, const eval::Context &context, const NodeId &id, int point, double time)
{
    return changePoint(scene, context, id, point, [&](Draft &draft) {
        draft.isTimed = !draft.isEnd(point) && !draft.rests(point);
        const double shift = time - std::exchange(draft.points[point].time, time);
        const bool pushesEarlier = point > 0 && draft.gapAfter(point - 1) <= sameTime;
        const bool pushesLater = point < draft.last() && draft.gapAfter(point) <= sameTime;
        for (int at = 0; at <= draft.last(); ++at) {
            if ((at < point && pushesEarlier) || (at > point && pushesLater))
                draft.points[at].time += shift;
        }
    });
}

Result<Scene> stopAtPoint(const Scene &scene, const eval::Context &context, const NodeId &id, int point, double wait)
{
    return changePoint(scene, context, id, point, [&](Draft &draft) {
        const int count = draft.last() + 1;
        for (const int gap : {(point + count - 1) % count, point}) {
            if (!draft.rests(gap) && !draft.rests((gap + 1) % count))
                draft.widenGapAfter(gap, animation::easingTime(draft.gapAfter(gap)));
        }
        draft.points[point].velocity = Vec3{};
        if (draft.isEnd(point) || wait <= 0)
            return;
        const PathPoint again = draft.points[point];
        draft.points.insert(draft.points.begin() + point + 1, again);
        draft.widenGapAfter(point, wait);
    });
}

Result<Scene> setPathClosed(const Scene &scene, const eval::Context &context, const NodeId &id, bool isClosed)
{
    return changePath(scene, context, id, [&](Draft &draft) {
        if (std::exchange(draft.isClosed, isClosed) || !isClosed || draft.last() < 1)
            return Result<>();
        for (const int end : {0, draft.last()}) {
            if (draft.rests(end))
                draft.points[end].velocity.reset();
        }
        const Vector3 apart = toVector(draft.points.back().position) - toVector(draft.points.front().position);
        if (draft.last() > 1 && apart.norm() < 1e-6) {
            draft.closing = draft.gapAfter(draft.last() - 1);
            draft.points.pop_back();
        } else {
            closeAtMeanSpeed(draft);
        }
        return Result<>();
    });
}

Result<Scene> setConstantSpeed(const Scene &scene, const eval::Context &context, const NodeId &id,
                               std::optional<double> speed)
{
    return changePath(scene, context, id, [&](Draft &draft) -> Result<> {
        const animation::Path path = draft.spline();
        const double length = animation::PathLength(path).total();
        if (length < 1e-6)
            return Diagnostic{"the path has no length, so it can have no speed"};
        if (!(speed.value_or(1) > 0))
            return Diagnostic{"the speed must be more than zero"};
        draft.points.clear();
        draft.isTimed = true;
        for (const auto &knot : animation::atConstantSpeed(path, speed.value_or(length / (path.end() - path.start()))))
            draft.points.push_back({knot.time, toValue(knot.position), toValue(knot.velocity)});
        if (draft.isClosed) {
            draft.closing = draft.gapAfter(draft.last() - 1);
            draft.points.pop_back();
        }
        return {};
    });
}

} // namespace marey::edit
