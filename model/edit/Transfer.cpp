#include "model/edit/Transfer.h"

#include "model/edit/Ids.h"
#include "model/edit/Takes.h"
#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using motion::noPoint;

namespace {

/// Empty for a tip, and for a joint that was added by hand.
QString keyOf(const Actor &actor, int point)
{
    return point == noPoint || actor.rig.skeleton[point].isTip ? QString() : jointKey(actor.joint(point));
}

/// For each point of `own`, that of `other` with its key; noPoint if there is none.
std::vector<int> matches(const Actor &own, const Actor &other)
{
    QHash<QString, int> points;
    for (int point = 0; point < std::ssize(other.rig.skeleton); ++point) {
        if (const QString key = keyOf(other, point); !key.isEmpty()) {
            points.insert(key, point);
            if (const QString bare = key.section(':', -1); !bare.isEmpty() && !points.contains(bare))
                points.insert(bare, point);
        }
    }
    std::vector<int> found(own.rig.skeleton.size());
    for (int point = 0; point < std::ssize(found); ++point)
        found[point] = points.value(keyOf(own, point), points.value(keyOf(own, point).section(':', -1), noPoint));
    return found;
}

/// The joints of `own` that `other` lacks.
struct Unmatched {
    Unmatched(const Actor &own, const Actor &other)
    {
        const std::vector<int> found = matches(own, other);
        motion::Body body = own.rig.body;
        const std::vector<motion::NamedPart> parts = motion::partsOf(body);
        for (int point = 0; point < std::ssize(found); ++point) {
            if (found[point] != noPoint || keyOf(own, point).isEmpty())
                continue;
            names << own.joint(point).name;
            matters = matters || own.rig.skeleton[point].parent == noPoint ||
                      std::ranges::any_of(parts, [&](const motion::NamedPart &part) { return *part.point == point; });
        }
    }

    QStringList names;
    /// One is a root or a body part.
    bool matters = false;
};

class Transfer
{
public:
    Transfer(const Actor &from, const Actor &to) : m_from(from), m_to(to), m_sources(matches(to, from))
    {
        for (int point = 0; point < std::ssize(m_sources); ++point) {
            if (m_sources[point] != noPoint && !carries(point))
                m_bones.push_back(point);
        }
        // A file with another up axis may have its bones laid out along it, or only its root turned.
        const Quaternion turned = to.rig.upright.conjugate() * from.rig.upright;
        if (misfit(turned) < misfit(m_axes))
            m_axes = turned;
        findScale();
    }

    /// Empty if the joints that match also hang and point alike.
    QString difference() const
    {
        const auto nameOf = [](const Actor &actor, int point) {
            return point == noPoint ? QString("nothing") : '"' + actor.joint(point).name + '"';
        };
        for (int point = 0; point < std::ssize(m_sources); ++point) {
            const int parent = m_to.rig.skeleton[point].parent;
            const int theirs = m_sources[point] == noPoint ? noPoint : m_from.rig.skeleton[m_sources[point]].parent;
            const bool agrees =
                parent == noPoint ? theirs == noPoint : theirs != noPoint && theirs == m_sources[parent];
            if (m_sources[point] != noPoint && !agrees) {
                return QString("%1 hangs from %2 in the character and from %3 in the take")
                    .arg(nameOf(m_to, point), nameOf(m_to, parent), nameOf(m_from, theirs));
            }
        }
        double longest = 0;
        for (const int point : m_bones)
            longest = std::max(longest, own(point).norm());
        for (const int point : m_bones) {
            const Vector3 other = m_axes * theirs(point);
            const double degrees = toDegrees(std::atan2(own(point).cross(other).norm(), own(point).dot(other)));
            if (own(point).norm() > 0.4 * longest && degrees > 30) {
                return QString("at rest, the bone that leads to %1 points %2° another way")
                    .arg(nameOf(m_to, point), QString::number(std::round(degrees)));
            }
        }
        return {};
    }

    motion::LocalPose converted(const motion::LocalPose &source) const
    {
        motion::LocalPose pose = m_to.rig.rest;
        for (int point = 0; point < std::ssize(m_sources); ++point) {
            const int from = m_sources[point];
            if (from == noPoint)
                continue;
            const Quaternion outer = m_to.rig.skeleton[point].parent == noPoint ? Quaternion::Identity() : m_axes;
            const motion::Freedom &freedom = m_to.rig.freedoms[point];
            const motion::Freedom &other = m_from.rig.freedoms[from];
            // A joint that lacks an angle keeps its angles, so that a knee stays a hinge.
            const bool keepsAngles = freedom.axes == other.axes && std::ranges::count(freedom.axes, false) > 0 &&
                                     freedom.frame.angularDistance(outer * other.frame) < 0.5;
            pose.turns[point] = keepsAngles && !carries(point) ? freedom.toTurn(other.toRotation(source.turns[from]))
                                                               : outer * source.turns[from] * m_axes.conjugate();
            pose.offsets[point] = m_scale * (outer * source.offsets[from]);
            if (!carries(point))
                pose.offsets[point] += own(point) - m_scale * (outer * theirs(point));
        }
        return pose;
    }

    /// With its tracks under the character's keys, and no tips, which are the other skeleton's.
    Clip rebound(const Clip &clip) const
    {
        Clip made = clip;
        made.tracks.clear();
        for (int point = 0; point < std::ssize(m_sources); ++point) {
            const auto found = clip.tracks.find(keyOf(m_from, m_sources[point]));
            if (m_sources[point] == noPoint || found == clip.tracks.end())
                continue;
            Track &track = made.tracks[keyOf(m_to, point)] = found->second;
            std::erase_if(track, [](const auto &channel) { return channel.first.startsWith(u"tip."); });
        }
        return made;
    }

private:
    /// Its offset places the body, and is no bone.
    bool carries(int point) const
    {
        const int hips = m_to.rig.body.hips;
        return m_to.rig.skeleton[point].parent == noPoint ||
               (hips != noPoint && motion::isWithin(m_to.rig.skeleton, hips, point));
    }
    const Vector3 &own(int point) const { return m_to.rig.rest.offsets[point]; }
    const Vector3 &theirs(int point) const { return m_from.rig.rest.offsets[m_sources[point]]; }

    double misfit(const Quaternion &axes) const
    {
        double sum = 0;
        for (const int point : m_bones)
            sum -= own(point).dot(axes * theirs(point));
        return sum;
    }

    /// By the legs if there are any, so that feet still reach the floor and keep pace with it.
    void findScale()
    {
        const motion::Body &body = m_to.rig.body;
        double ours = 0;
        double others = 0;
        for (const int point : m_bones) {
            const auto leadsTo = [&](const motion::Limb &leg) {
                return point != leg.upper && motion::isWithin(m_to.rig.skeleton, point, leg.upper) &&
                       motion::isWithin(m_to.rig.skeleton, leg.end, point);
            };
            if (!body.hasLegs() || std::ranges::any_of(body.legs, leadsTo)) {
                ours += own(point).norm();
                others += theirs(point).norm();
            }
        }
        m_scale = ours > 0 && others > 0 ? ours / others : 1;
    }

    const Actor &m_from;
    const Actor &m_to;
    /// By the character's point.
    std::vector<int> m_sources;
    std::vector<int> m_bones;
    /// From the axes of the take's joints to those of the character's.
    Quaternion m_axes = Quaternion::Identity();
    double m_scale = 1;
};

} // namespace

std::vector<Strip> Actor::strips() const
{
    std::vector<Strip> all = node().strips;
    if (figure.startsWithTPose(figure.body()))
        all.front().firstFrame = 1;
    return all;
}

bool hasSameSkeleton(const Actor &from, const Actor &to)
{
    const std::vector<int> targets = matches(from, to);
    for (int point = 0; point < std::ssize(targets); ++point) {
        if (keyOf(from, point).isEmpty())
            continue;
        const int own = targets[point];
        const bool isRoot = from.rig.skeleton[point].parent == noPoint;
        if (own == noPoint || keyOf(from, point) != keyOf(to, own) ||
            keyOf(from, from.rig.skeleton[point].parent) != keyOf(to, to.rig.skeleton[own].parent) ||
            from.rig.freedoms[point].frame != to.rig.freedoms[own].frame ||
            from.rig.freedoms[point].order != to.rig.freedoms[own].order ||
            from.rig.rest.turns[point].angularDistance(to.rig.rest.turns[own]) > 1e-6 ||
            (!isRoot && (from.rig.rest.offsets[point] - to.rig.rest.offsets[own]).norm() > 1e-6))
            return false;
    }
    return from.rig.upright == to.rig.upright && Unmatched(to, from).names.isEmpty();
}

Result<Clip> transferredClip(const Catalog &catalog, const Actor &from, const Clip &clip, const Actor &to)
{
    if (hasSameSkeleton(from, to))
        return clip;
    const Unmatched idle(to, from);
    const Unmatched extra(from, to);
    QStringList lacks;
    if (!idle.names.isEmpty())
        lacks << "the take lacks " + someOf(idle.names);
    if (!extra.names.isEmpty())
        lacks << "the character lacks " + someOf(extra.names);
    const Transfer transfer(from, to);
    if (const QString why = idle.matters || extra.matters ? lacks.join("; ") : transfer.difference(); !why.isEmpty())
        return Diagnostic{QString("\"%1\" has another skeleton: %2").arg(clip.name, why)};

    motion::Take take = from.figure.take({}, clip);
    for (motion::LocalPose &frame : take.frames)
        frame = transfer.converted(frame);
    Result<Clip> made = withTake(to.scene, catalog, to.figure, transfer.rebound(clip), take);
    if (!lacks.isEmpty())
        made.warn({.cause = "some joints are not moved: " + lacks.join("; "), .place = clip.name});
    return made;
}

ClipId adoptClip(Scene &scene, Clip clip)
{
    const ClipId wanted = clip.id;
    for (const ClipPtr &known : scene.clips()) {
        clip.id = known->id;
        if (clip == *known)
            return known->id;
    }
    clip.id = unusedClipId(scene, wanted.text());
    scene = scene.withClip(clip);
    return clip.id;
}

QString someOf(const QStringList &names)
{
    constexpr int most = 4;
    return names.size() <= most
               ? names.join(", ")
               : QString("%1 and %2 more").arg(names.first(most).join(", "), QString::number(names.size() - most));
}

} // namespace marey::edit
