#include "model/edit/clips/Transfer.h"

#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/nodes/Ids.h"
#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::edit {

using namespace kinematics;
using namespace scene;
using animation::noBone;

namespace {

/// Empty for a tip, and for a joint that was added by hand.
QString keyOf(const Actor &actor, int bone)
{
    return bone == noBone || actor.skeleton()[bone].isTip() ? QString() : jointKey(actor.joint(bone));
}

/// For each point of `own`, that of `other` with its key; noBone if there is none.
std::vector<int> matches(const Actor &own, const Actor &other)
{
    QHash<QString, int> bones;
    for (int bone = 0; bone < std::ssize(other.skeleton()); ++bone) {
        if (const QString key = keyOf(other, bone); !key.isEmpty()) {
            bones.insert(key, bone);
            if (const QString bare = key.section(':', -1); !bare.isEmpty() && !bones.contains(bare))
                bones.insert(bare, bone);
        }
    }
    std::vector<int> found(own.skeleton().size());
    for (int bone = 0; bone < std::ssize(found); ++bone)
        found[bone] = bones.value(keyOf(own, bone), bones.value(keyOf(own, bone).section(':', -1), noBone));
    return found;
}

/// The joints of `own` that `other` lacks.
struct Unmatched {
    Unmatched(const Actor &own, const Actor &other)
    {
        const std::vector<int> found = matches(own, other);
        animation::HumanoidMap body = own.skeleton().humanoid;
        const std::vector<animation::NamedPart> parts = animation::partsOf(body);
        for (int bone = 0; bone < std::ssize(found); ++bone) {
            if (found[bone] != noBone || keyOf(own, bone).isEmpty())
                continue;
            names << own.joint(bone).name;
            matters = matters || (own.skeleton().jointAbove(bone) == noBone && isJoint(own.joint(bone))) ||
                      std::ranges::any_of(parts, [&](const animation::NamedPart &part) {
                          return *part.bone == bone && !part.isDetail;
                      });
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
        for (int bone = 0; bone < std::ssize(m_sources); ++bone) {
            if (m_sources[bone] != noBone && !carries(bone))
                m_bones.push_back(bone);
        }
        // A file with another up axis may have its bones laid out along it, or only its root turned.
        const Quaternion turned = to.skeleton().upright.conjugate() * from.skeleton().upright;
        if (misfit(turned) < misfit(m_axes))
            m_axes = turned;
        findScale();
    }

    /// Empty if the joints that match also hang and point alike.
    QString difference() const
    {
        const auto nameOf = [](const Actor &actor, int bone) {
            return bone == noBone ? QString("nothing") : '"' + actor.joint(bone).name + '"';
        };
        for (int bone = 0; bone < std::ssize(m_sources); ++bone) {
            const int parent = m_to.skeleton().jointAbove(bone);
            const int theirs = m_sources[bone] == noBone ? noBone : m_from.skeleton().jointAbove(m_sources[bone]);
            const bool agrees = parent == noBone ? theirs == noBone : theirs != noBone && theirs == m_sources[parent];
            if (m_sources[bone] != noBone && !agrees) {
                return QString("%1 hangs from %2 in the character and from %3 in the take")
                    .arg(nameOf(m_to, bone), nameOf(m_to, parent), nameOf(m_from, theirs));
            }
        }
        double longest = 0;
        for (const int bone : m_bones)
            longest = std::max(longest, own(bone).norm());
        for (const int bone : m_bones) {
            const Vector3 other = m_axes * theirs(bone);
            const double degrees = toDegrees(std::atan2(own(bone).cross(other).norm(), own(bone).dot(other)));
            if (own(bone).norm() > 0.4 * longest && degrees > 30) {
                return QString("at rest, the bone that leads to %1 points %2° another way")
                    .arg(nameOf(m_to, bone), QString::number(std::round(degrees)));
            }
        }
        return {};
    }

    animation::Pose converted(const animation::Pose &source) const
    {
        // Scales and extras stay in their tracks.
        animation::Pose pose{m_to.skeleton().rest.translations, m_to.skeleton().rest.rotations};
        for (int bone = 0; bone < std::ssize(m_sources); ++bone) {
            const int from = m_sources[bone];
            if (from == noBone)
                continue;
            const Quaternion outer = m_to.skeleton().jointAbove(bone) == noBone
                                         ? m_to.skeleton().upright.conjugate() * m_from.skeleton().upright
                                         : m_axes;
            const animation::RotationAxes &axes = m_to.skeleton()[bone].axes;
            const animation::RotationAxes &other = m_from.skeleton()[from].axes;
            // A joint that lacks an angle keeps its angles, so that a knee stays a hinge.
            const bool keepsAngles = axes.has == other.has && std::ranges::count(axes.has, false) > 0 &&
                                     axes.frame.angularDistance(outer * other.frame) < 0.5;
            pose.rotations[bone] = keepsAngles && !carries(bone)
                                       ? axes.fromChannels(other.toChannels(source.rotations[from]))
                                       : outer * source.rotations[from] * m_axes.conjugate();
            pose.translations[bone] = m_scale * (outer * source.translations[from]);
            if (!carries(bone))
                pose.translations[bone] += own(bone) - m_scale * (outer * theirs(bone));
        }
        return pose;
    }

    /// With its tracks under the character's keys, and no tips, which are the other skeleton's.
    Clip rebound(const Clip &clip) const
    {
        Clip made = clip;
        made.tracks.clear();
        for (int bone = 0; bone < std::ssize(m_sources); ++bone) {
            const auto found = clip.tracks.find(keyOf(m_from, m_sources[bone]));
            if (m_sources[bone] == noBone || found == clip.tracks.end())
                continue;
            (made.tracks[keyOf(m_to, bone)] = found->second).byProperty.erase("tip");
        }
        return made;
    }

private:
    /// Its offset places the body, and is no bone.
    bool carries(int bone) const
    {
        const int hips = m_to.skeleton().humanoid.hips;
        return m_to.skeleton().jointAbove(bone) == noBone ||
               (hips != noBone && animation::isWithin(m_to.skeleton(), hips, bone));
    }
    const Vector3 &own(int bone) const { return m_to.skeleton().rest.translations[bone]; }
    const Vector3 &theirs(int bone) const { return m_from.skeleton().rest.translations[m_sources[bone]]; }

    double misfit(const Quaternion &axes) const
    {
        double sum = 0;
        for (const int bone : m_bones)
            sum -= own(bone).dot(axes * theirs(bone));
        return sum;
    }

    /// By the legs if there are any, so that feet still reach the floor and keep pace with it.
    void findScale()
    {
        const animation::HumanoidMap &body = m_to.skeleton().humanoid;
        double ours = 0;
        double others = 0;
        for (const int bone : m_bones) {
            const auto leadsTo = [&](const animation::Limb &leg) {
                return bone != leg.upper && animation::isWithin(m_to.skeleton(), bone, leg.upper) &&
                       animation::isWithin(m_to.skeleton(), leg.end, bone);
            };
            if (!body.hasLegs() || std::ranges::any_of(body.legs, leadsTo)) {
                ours += own(bone).norm();
                others += theirs(bone).norm();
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

/// Whether the clip says all about each joint's rotation, in quaternions, and the bones are the same. Rest poses and
/// rotation orders then do not matter, as between two exports of one rig that were saved in different poses.
bool suitsAsItIs(const Actor &from, const Clip &clip, const Actor &to)
{
    const std::vector<int> targets = matches(from, to);
    const animation::Skeleton &theirs = from.skeleton();
    const animation::Skeleton &ours = to.skeleton();
    const animation::ModelPose theirModel(theirs, theirs.rest);
    const animation::ModelPose ourModel(ours, ours.rest);
    for (int bone = 0; bone < std::ssize(targets); ++bone) {
        const int own = targets[bone];
        if (keyOf(from, bone).isEmpty())
            continue;
        if (own == noBone || keyOf(from, bone) != keyOf(to, own) ||
            keyOf(from, theirs.jointAbove(bone)) != keyOf(to, ours.jointAbove(own)) ||
            theirs[bone].axes.frame != ours[own].axes.frame)
            return false;
        const JointTracks *tracks = clip.tracksOf(theirs[bone].key);
        const animation::Track *turn = tracks ? tracks->find("rotation") : nullptr;
        const bool isRoot = theirs.jointAbove(bone) == noBone;
        if ((turn && turn->type != animation::Track::Type::Quaternion) ||
            (isRoot ? !theirModel.toParent(theirs, bone).isApprox(ourModel.toParent(ours, own), 1e-4)
                    : !animation::isWithin(theirs, theirs.humanoid.hips, bone) &&
                          (theirs.reference().translations[bone] - ours.reference().translations[own]).norm() >
                              1e-3 * theirs.reference().translations[bone].norm() + 1e-6))
            return false;
    }
    return from.node().origin && to.node().origin;
}

QString lacksOf(const Actor &from, const Actor &to)
{
    QStringList lacks;
    if (const Unmatched idle(to, from); !idle.names.isEmpty())
        lacks << "the take lacks " + someOf(idle.names);
    if (const Unmatched extra(from, to); !extra.names.isEmpty())
        lacks << "the character lacks " + someOf(extra.names);
    return lacks.join("; ");
}

/// Empty if a clip can be converted joint by joint.
QString differenceOf(const Actor &from, const Actor &to)
{
    return Unmatched(to, from).matters || Unmatched(from, to).matters ? lacksOf(from, to)
                                                                      : Transfer(from, to).difference();
}

/// A model has bones in axes of its own, and a skin has soles to stand on, whatever the joints are called.
bool needsRetargeting(const Actor &from, const Actor &to)
{
    return animation::retarget::requireHumanoid(from.skeleton()) &&
           animation::retarget::requireHumanoid(to.skeleton()) &&
           (from.node().origin || hasBody(to.node()) || !differenceOf(from, to).isEmpty());
}

} // namespace

std::vector<Strip> Actor::strips() const
{
    std::vector<Strip> all = node().strips;
    if (binding.startsWithTPose(binding.humanoid()))
        all.front().firstFrame = 1;
    return all;
}

bool hasSameSkeleton(const Actor &from, const Actor &to)
{
    const std::vector<int> targets = matches(from, to);
    for (int bone = 0; bone < std::ssize(targets); ++bone) {
        if (keyOf(from, bone).isEmpty())
            continue;
        const int own = targets[bone];
        const bool isRoot = from.skeleton().jointAbove(bone) == noBone;
        if (own == noBone || keyOf(from, bone) != keyOf(to, own) ||
            keyOf(from, from.skeleton().jointAbove(bone)) != keyOf(to, to.skeleton().jointAbove(own)) ||
            from.skeleton()[bone].axes.frame != to.skeleton()[own].axes.frame ||
            from.skeleton()[bone].axes.order != to.skeleton()[own].axes.order ||
            from.skeleton().rest.rotations[bone].angularDistance(to.skeleton().rest.rotations[own]) > 1e-6 ||
            (!isRoot && (from.skeleton().rest.translations[bone] - to.skeleton().rest.translations[own]).norm() > 1e-6))
            return false;
    }
    return from.skeleton().upright == to.skeleton().upright && Unmatched(to, from).names.isEmpty();
}

bool playsAsItIs(const Actor &from, const Clip &clip, const Actor &to)
{
    return hasSameSkeleton(from, to) || suitsAsItIs(from, clip, to);
}

Scene withRingsFor(Scene scene, int character, const Clip &clip)
{
    for (const int index : jointsOf(scene, character)) {
        Node joint = scene.node(index);
        const auto axes = joint.values.find("axes");
        const auto isLacking = [&](QChar axis) {
            return !std::get<QString>(axes->second).contains(axis) &&
                   clip.driving(jointKey(joint), QString("rotation.") + axis);
        };
        if (axes == joint.values.end() || std::ranges::none_of(QString("xyz"), isLacking))
            continue;
        joint.values.erase(axes);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

Result<Clip> transferredClip(const Actor &from, const Clip &clip, const Actor &to)
{
    if (playsAsItIs(from, clip, to))
        return clip;
    if (needsRetargeting(from, to))
        return retargetedClip(from, clip, to);
    if (const QString why = differenceOf(from, to); !why.isEmpty()) {
        const bool isOwn = static_cast<bool>(animation::retarget::requireHumanoid(from.skeleton()));
        return Diagnostic{QString("\"%1\" has another skeleton: %2. As for %3, %4")
                              .arg(clip.name, why, isOwn ? "the character" : "the take",
                                   animation::retarget::requireHumanoid((isOwn ? to : from).skeleton()).error().cause)};
    }
    const Result<animation::Motion> theirs = from.binding.motionOf({{}, clip});
    if (!theirs)
        return theirs.error();
    const Transfer transfer(from, to);
    animation::Motion ours(clip.fps, clip.frameCount, transfer.converted(theirs->pose(0)));
    for (int frame = 1; frame < clip.frameCount; ++frame)
        ours.setPose(frame, transfer.converted(theirs->pose(frame)));
    Result<Clip> made = writeMotion(to.skeleton(), ours, transfer.rebound(clip));
    if (const QString lacks = lacksOf(from, to); !lacks.isEmpty())
        made.warn({.cause = "some joints are not moved: " + lacks, .place = clip.name});
    return made;
}

Result<Clip> transferredClip(const Actor &from, Strip &strip, const Actor &to)
{
    const Clip &clip = *from.scene.clip(strip.clip);
    if (strip.firstFrame == 0 || playsAsItIs(from, clip, to) || !needsRetargeting(from, to))
        return transferredClip(from, clip, to);
    const FrameRange frames{std::min(strip.firstFrame, strip.endFrame(clip)), strip.endFrame(clip)};
    strip.firstFrame = 0;
    strip.lastFrame.reset();
    return retargetedClip(from, clip.cropped(frames), to);
}

ClipId adoptClip(Scene &scene, Clip clip)
{
    for (const ClipPtr &known : scene.clips()) {
        Clip twin = clip;
        twin.id = known->id;
        twin.contacts = clip.contacts ? clip.contacts : known->contacts;
        twin.cycle = clip.cycle == Interval() ? known->cycle : clip.cycle;
        if (twin == *known)
            return known->id;
    }
    clip.id = unusedClipId(scene, clip.id.text());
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
