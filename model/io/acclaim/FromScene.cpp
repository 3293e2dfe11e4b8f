#include "model/io/acclaim/FromScene.h"

#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"
#include "model/io/acclaim/Convert.h"
#include "model/io/baking/Angles.h"
#include "model/io/baking/Remarks.h"

#include <QRegularExpression>

#include <algorithm>

namespace marey::io::acclaim {

using namespace kinematics;
using namespace scene;
using baking::Baked;

namespace {

/// What a bone's channels are at each frame, whether or not it has them. Metres and degrees.
struct Freedoms {
    animation::Series<Vector3> shifts;
    std::vector<Vector3> angles;
    std::vector<double> stretches;
};

std::vector<Dof> originalDofs(const Baked &baked, int joint)
{
    const QStringList known{"tx", "ty", "tz", "rx", "ry", "rz", "l"};
    std::vector<Dof> dofs;
    for (const QString &name : baked.sourceChannels(joint)) {
        if (const auto index = static_cast<int>(known.indexOf(name)); index >= 0)
            dofs.push_back({static_cast<Dof::Kind>(index / 3), index % 3});
    }
    return dofs;
}

bool has(const Bone &bone, Dof::Kind kind, int axis)
{
    return std::ranges::any_of(bone.dofs, [&](const Dof &dof) { return dof.kind == kind && dof.axis == axis; });
}

/// `degrees` are about X, Y and Z.
void orient(Bone &root, const Vector3 &degrees, RotationOrder order)
{
    root.axisOrder = order.name();
    for (int i = 0; i < 3; ++i)
        root.axis[i] = degrees[order.axes[i]];
}

QStringList namesFor(const Baked &baked)
{
    static const QRegularExpression unsafe(R"([\s\x00-\x1f,]+|^[#:])", QRegularExpression::UseUnicodePropertiesOption);
    QStringList names;
    for (const int joint : baked.joints()) {
        const QString name = baked.skeleton[joint].name.trimmed();
        names << (name.isEmpty() ? QString("bone") : QString(name).replace(unsafe, "_"));
    }
    names[0] = "root";
    return uniqueNames(names, '_', Qt::CaseInsensitive);
}

class Builder
{
public:
    Builder(const Baked &baked, double unit) : m_baked(baked), m_unit(unit) {}

    Pair build(Warnings &warnings);

private:
    void addRoot();
    void addBone(int joint);
    std::vector<double> shape(Bone &bone, int joint);
    animation::Series<Vector3> hang(int &parent, const Bone &bone, int joint);
    void addNeededDofs(Bone &bone, const Freedoms &freedoms, RotationOrder order, const Vector3 &restPlace,
                       const Vector3 &restAngles);
    int append(Bone bone, int parent, const Freedoms &freedoms);

    const Baked &m_baked;
    double m_unit;
    Pair m_pair;
    /// By baked joint: its index in the skeleton, and where its children start at each frame.
    std::vector<int> m_indices;
    std::vector<std::vector<Vector3>> m_ends;
    QStringList m_names;
    QStringList m_widened;
    QStringList m_linked;
    QStringList m_bent;
};

Pair Builder::build(Warnings &warnings)
{
    for (const int joint : m_baked.joints())
        m_names << m_baked.skeleton[joint].name;
    m_pair.skeleton.lengthUnit = 0.0254 / m_unit;
    m_pair.motion.frameCount = m_baked.motion.frameCount;
    addRoot();
    for (int joint = 2; joint < std::ssize(m_baked.skeleton); joint += 2)
        addBone(joint);
    baking::warnOf(warnings, "channels are added, because the motion needs more than the source had on", m_widened);
    baking::warnOf(warnings, "a bone starts at its parent's tip, so a fixed bone is added to reach", m_linked);
    baking::warnOf(warnings, "a tip can only move along its bone, so its other motion is left out on", m_bent);
    return std::move(m_pair);
}

void Builder::addRoot()
{
    constexpr int joint = 0;
    Bone root{.name = m_baked.skeleton[joint].name, .dofs = originalDofs(m_baked, joint)};
    if (root.dofs.empty()) {
        for (int i = 0; i < 6; ++i)
            root.dofs.push_back({static_cast<Dof::Kind>(i / 3), i % 3});
    }
    orient(root, m_baked.skeleton[joint].restAngles, m_baked.skeleton[joint].axes.order);
    // Some readers turn the root by its `axis` line, so that is made to agree with the channels.
    const RotationOrder order = channelOrder(root, true);
    const Vector3 restAngles = axisAngles(root, false, order);
    orient(root, restAngles, order);

    const Vector3 restPlace = m_baked.skeleton.rest.translations[joint];
    m_pair.skeleton.rootPosition = toValue(restPlace / m_unit);
    const Freedoms freedoms{
        m_baked.motion.translations[joint],
        baking::continuousAngles(m_baked.motion.rotations[joint], order, m_baked.motion.angles[joint]),
        std::vector<double>(m_baked.motion.frameCount)};
    addNeededDofs(root, freedoms, order, restPlace, restAngles);
    m_ends.emplace_back(m_baked.motion.frameCount, Vector3::Zero());
    m_indices.push_back(append(std::move(root), animation::noBone, freedoms));
}

void Builder::addBone(int joint)
{
    Bone bone{.name = m_baked.skeleton[joint].name,
              .axis = m_baked.valueOr(joint, "frame", Vec3{}),
              .dofs = originalDofs(m_baked, joint)};
    const RotationOrder order = channelOrder(bone, false);
    const Quaternion frame = fromAngles(toVector(bone.axis));
    animation::Series<Quaternion> turns = m_baked.motion.rotations[joint];
    for (Quaternion &turn : turns.byFrame())
        turn = frame.conjugate() * turn * frame;
    int parent = m_indices[m_baked.skeleton[joint].parent / 2];
    const Freedoms freedoms{hang(parent, bone, joint),
                            baking::continuousAngles(turns, order, m_baked.motion.angles[joint]), shape(bone, joint)};
    addNeededDofs(bone, freedoms, order, Vector3::Zero(), Vector3::Zero());
    for (Dof &dof : bone.dofs) {
        const QString key = QString("limits.rotation.") + "xyz"[dof.axis];
        if (dof.kind == Dof::Rotation && m_baked.valueOr(joint, "joint", QString()) == "gimbal" &&
            m_baked.nodes[joint]->values.contains(key)) {
            const Vec2 range = m_baked.valueOr(joint, key, Vec2{});
            dof.limits = Interval{range[0], range[1]};
        }
    }
    m_indices.push_back(append(std::move(bone), parent, freedoms));
}

/// Gives the bone its direction and length, and returns what is added to that length at each frame.
std::vector<double> Builder::shape(Bone &bone, int joint)
{
    const Vector3 rest =
        has(bone, Dof::Length, 0) ? m_baked.skeleton.rest.translations[joint + 1] : m_baked.tips(joint)[0];
    const Vector3 longest =
        std::ranges::max(m_baked.tips(joint).stored(), {}, [](const Vector3 &tip) { return tip.squaredNorm(); });
    const Vector3 direction = directionOr(rest, directionOr(longest, Vector3::UnitY()));
    bone.direction = toValue(direction);
    bone.length = rest.norm() / m_unit;
    std::vector<double> stretches;
    std::vector<Vector3> &ends = m_ends.emplace_back();
    bool isBent = false;
    for (int frame = 0; frame < m_baked.tips(joint).size(); ++frame) {
        const Vector3 &tip = m_baked.tips(joint)[frame];
        stretches.push_back((tip - rest).dot(direction));
        ends.emplace_back(rest + direction * stretches.back());
        isBent = isBent || (tip - ends.back()).norm() > baking::stillDistance(m_unit);
    }
    if (isBent)
        m_bent << bone.name;
    return stretches;
}

/// How far the bone starts from its parent's tip at each frame, in its axis frame. Few readers know a bone's
/// translations, so a gap that never changes is bridged by a bone of its own, which becomes `parent`.
animation::Series<Vector3> Builder::hang(int &parent, const Bone &bone, int joint)
{
    animation::Series<Vector3> shifts = m_baked.motion.translations[joint];
    const std::span<Vector3> gaps = shifts.byFrame();
    for (std::size_t frame = 0; frame < gaps.size(); ++frame)
        gaps[frame] -= m_ends[m_baked.skeleton[joint].parent / 2][frame];
    const double still = baking::stillDistance(m_unit);
    const bool slides = std::ranges::count(bone.dofs, Dof::Translation, &Dof::kind) > 0;
    if (!slides && gaps[0].norm() > still && !baking::strays(gaps, gaps[0], still)) {
        m_names = uniqueNames(m_names << bone.name + "_link", '_', Qt::CaseInsensitive);
        m_linked << bone.name;
        parent = append(
            {.name = m_names.back(), .direction = toValue(gaps[0].normalized()), .length = gaps[0].norm() / m_unit},
            parent, {});
        std::ranges::fill(gaps, Vector3::Zero());
    }
    const Quaternion toFrame = fromAngles(toVector(bone.axis)).conjugate();
    for (Vector3 &gap : gaps)
        gap = toFrame * gap;
    return shifts;
}

void Builder::addNeededDofs(Bone &bone, const Freedoms &freedoms, RotationOrder order, const Vector3 &restPlace,
                            const Vector3 &restAngles)
{
    const std::size_t before = bone.dofs.size();
    const auto moves = [&](double distance) { return std::abs(distance) > baking::stillDistance(m_unit); };
    for (int axis = 2; axis >= 0; --axis) {
        const auto along = [&](const Vector3 &shift) { return shift[axis] - restPlace[axis]; };
        if (!has(bone, Dof::Translation, axis) && std::ranges::any_of(freedoms.shifts.stored(), moves, along))
            bone.dofs.insert(bone.dofs.begin(), {Dof::Translation, axis});
    }
    // The place of a rotation channel among the others says when it turns.
    const QString letters = order.name();
    for (const int axis : order.axes) {
        const auto turnsLater = [&](const Dof &dof) {
            return dof.kind == Dof::Rotation &&
                   letters.indexOf(QChar('x' + dof.axis)) > letters.indexOf(QChar('x' + axis));
        };
        if (!has(bone, Dof::Rotation, axis) && baking::turnsAbout(freedoms.angles, axis, restAngles[axis]))
            bone.dofs.insert(std::ranges::find_if(bone.dofs, turnsLater), {Dof::Rotation, axis});
    }
    if (!has(bone, Dof::Length, 0) && std::ranges::any_of(freedoms.stretches, moves))
        bone.dofs.push_back({Dof::Length, 0});
    if (bone.dofs.size() > before)
        m_widened << bone.name;
}

int Builder::append(Bone bone, int parent, const Freedoms &freedoms)
{
    Skeleton &skeleton = m_pair.skeleton;
    const int index = static_cast<int>(skeleton.bones.size());
    std::vector<std::vector<double>> &columns = m_pair.motion.columns.emplace_back();
    for (const Dof &dof : bone.dofs) {
        std::vector<double> &column = columns.emplace_back();
        for (int frame = 0; frame < m_pair.motion.frameCount; ++frame) {
            const std::array byKind{freedoms.shifts[frame][dof.axis] / m_unit, freedoms.angles[frame][dof.axis],
                                    freedoms.stretches[frame] / m_unit};
            column.push_back(byKind[dof.kind]);
        }
    }
    if (parent != animation::noBone)
        skeleton.bones[parent].children.push_back(index);
    skeleton.indices.insert(bone.name.toCaseFolded(), index);
    skeleton.bones.push_back(std::move(bone));
    return index;
}

} // namespace

Pair fromScene(const Scene &scene, const Catalog &catalog, Warnings &warnings, Progress &progress)
{
    std::vector<int> joints = baking::jointsOf(scene);
    if (joints.empty())
        failAt(0, "the scene has no joints, and AMC holds nothing else");
    const auto characterOf = [&](int joint) { return baking::importedCharacter(scene, catalog, joint, "asf"); };
    const auto first = std::ranges::find_if(joints, characterOf);
    if (first == joints.end())
        failAt(0, "AMC is only for a skeleton that came as ASF, and the scene has none; write BVH instead");
    const Node *character = characterOf(*first);
    std::erase_if(joints, [&](int joint) { return characterOf(joint) != character; });

    Baked baked = baking::bake(scene, catalog, joints, UpAxis::Y, baking::Roots::One, warnings, progress);
    baking::rename(baked, namesFor(baked), "ASF", warnings);
    Pair pair = Builder(baked, catalog.kindOf(*character).get<double>(*character, "unit")).build(warnings);

    QStringList limited;
    for (const int joint : baked.joints()) {
        if (baking::hasLimits(baked.nodes[joint], catalog, joint == 0 ? "" : "limits.rotation."))
            limited << baked.skeleton[joint].name;
    }
    baking::warnOf(warnings, "ASF holds only the limits of a bone's gimbal, so it leaves out those of", limited);
    baking::warnOfOtherNodes(warnings, scene, catalog, joints, "AMC holds only the joints of one skeleton");
    // Not every reader knows the line that gives the rate, so it is left out where it would tell them nothing.
    if (scene.timing().fps != assumedFps)
        pair.motion.fps = scene.timing().fps;
    return pair;
}

} // namespace marey::io::acclaim
