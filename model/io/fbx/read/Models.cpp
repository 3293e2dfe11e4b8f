#include "model/io/fbx/read/Models.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"

#include <ranges>

namespace marey::io::fbx {

using kinematics::fromAngles;
using kinematics::Matrix3;
using kinematics::Quaternion;
using kinematics::Transform;
using kinematics::Vector3;

namespace {

/// From the file's axes to Marey's. It mirrors if those are left-handed.
Matrix3 axesOf(const Properties &settings)
{
    Matrix3 axes = Matrix3::Zero();
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        axes(row, std::clamp<std::int64_t>(settings.integer(name, row), 0, 2)) =
            settings.integer(name + "Sign", 1) < 0 ? -1 : 1;
        ++row;
    }
    return axes.determinant() == 0 ? Matrix3::Identity() : axes;
}

/// A model against the nearest one above it whose whole transform it gets. Only turns and moves lie between.
struct Anchored {
    int anchor = -1;
    Placement placement;
    /// What its scale has been multiplied by.
    Vector3 inherited = Vector3::Ones();
};

void anchorAll(const Models &models, const Placements &pose, std::vector<Anchored> &anchored)
{
    anchored.resize(pose.size());
    for (std::size_t at = 0; at < pose.size(); ++at) {
        const Model &model = models.all[at];
        if (model.inherits == Model::Inherits::Wholly) {
            anchored[at] = {model.parent, pose[at]};
            continue;
        }
        const auto &[anchor, above, passed] = anchored[model.parent];
        const Vector3 &inherited = model.inherits == Model::Inherits::ByAxis ? above.scale : passed;
        anchored[at] = {anchor,
                        {above.translation + above.rotation * Vector3(above.scale.cwiseProduct(pose[at].translation)),
                         above.rotation * pose[at].rotation, pose[at].scale.cwiseProduct(inherited)},
                        inherited};
    }
}

/// The scale that it needs under a parent whose own is passed on whole. Unset if none will do.
std::optional<Vector3> scaleUnder(const Vector3 &above, const Quaternion &rotation, const Vector3 &scale)
{
    constexpr double unseenShear = 3e-4;
    if (above == Vector3::Ones())
        return scale;
    const Matrix3 turn = rotation.toRotationMatrix();
    const Matrix3 undone = turn.transpose() * above.cwiseInverse().asDiagonal() * turn;
    if (!undone.allFinite() || !undone.isDiagonal(unseenShear))
        return std::nullopt;
    return undone.diagonal().cwiseProduct(scale);
}

/// Every model stays where it is.
void dropScales(const Models &models, const std::vector<Anchored> &anchored, Placements &pose)
{
    std::vector<Transform> worlds(pose.size());
    std::vector<Quaternion> turns(pose.size());
    for (std::size_t at = 0; at < pose.size(); ++at) {
        const auto &[anchor, own, inherited] = anchored[at];
        worlds[at] = (anchor < 0 ? Transform::Identity() : worlds[anchor]) * Eigen::Translation3d(own.translation) *
                     own.rotation * Eigen::Scaling(own.scale);
        const int parent = models.all[at].parent;
        turns[at] = parent < 0 ? pose[at].rotation : turns[parent] * pose[at].rotation;
        if (parent >= 0)
            pose[at].translation =
                turns[parent].conjugate() * Vector3(worlds[at].translation() - worlds[parent].translation());
        pose[at].scale.setOnes();
    }
}

} // namespace

Model::Model(const Object &given, int above, double unit)
    : object(&given),
      parent(above),
      m_unit(unit),
      m_rotationOffset(given.properties.vector("RotationOffset")),
      m_rotationPivot(given.properties.vector("RotationPivot")),
      m_scalingOffset(given.properties.vector("ScalingOffset")),
      m_scalingPivot(given.properties.vector("ScalingPivot"))
{
    const Properties &own = given.properties;
    rest = {own.vector(placingProperties[0]), own.vector(placingProperties[1]), own.vector(placingProperties[2], 1)};
    const std::int64_t type = above < 0 ? 1 : own.integer("InheritType", 1);
    inherits = type == 0 ? Inherits::ByAxis : type == 2 ? Inherits::Nothing : Inherits::Wholly;
    geometric = Eigen::Scaling(unit) * Eigen::Translation3d(own.vector("GeometricTranslation")) *
                fromAngles(own.vector("GeometricRotation")) * Eigen::Scaling(own.vector("GeometricScaling", 1));
    if (own.integer("RotationActive", 1) == 0 || own.integer("RotationSpaceForLimitOnly") != 0)
        return;
    constexpr std::array orders{u"xyz", u"xzy", u"yzx", u"yxz", u"zxy", u"zyx", u"xyz"};
    order = kinematics::RotationOrder::fromName(orders[std::clamp<std::int64_t>(own.integer("RotationOrder"), 0, 6)]);
    m_before = fromAngles(own.vector("PreRotation"));
    m_after = fromAngles(own.vector("PostRotation")).conjugate();
}

Placement Model::placed(const Values &values) const
{
    const auto &[translation, angles, scale] = values;
    const Quaternion rotation = m_before * fromAngles(angles, order) * m_after;
    const Vector3 scaled = m_scalingOffset + m_scalingPivot - scale.cwiseProduct(m_scalingPivot);
    return {m_unit * (translation + m_rotationOffset + m_rotationPivot + rotation * Vector3(scaled - m_rotationPivot)),
            rotation, scale};
}

Models::Models(const Objects &objects)
{
    const std::vector<const Object *> given = objects.ofKind("Model");
    if (std::ssize(given) >= maxNodes)
        throw Failure({tooMany(maxNodes - 1, "nodes")});
    std::unordered_map<const Object *, std::vector<const Object *>> children;
    for (const Object *model : given) {
        const auto owner = std::ranges::find_if(model->owners, [](const Object::Connection &connection) {
            return connection.property.empty() && connection.object->kind() == "Model";
        });
        children[owner == model->owners.end() ? nullptr : owner->object].push_back(model);
    }
    std::vector<std::pair<const Object *, int>> waiting{{nullptr, -1}};
    while (!waiting.empty()) {
        const auto [model, parent] = waiting.back();
        waiting.pop_back();
        const int index = model ? static_cast<int>(all.size()) : -1;
        if (model) {
            indices[model] = index;
            all.emplace_back(*model, parent, objects.unit);
        }
        for (const Object *child : children[model] | std::views::reverse)
            waiting.emplace_back(child, index);
    }
    for (const Object *model : given) {
        if (!indices.contains(model))
            model->record.fail("its parents form a cycle");
    }
}

std::vector<int> toPlainTree(const Models &models, const Objects &objects, bool keepsScales,
                             std::span<Placements *const> poses)
{
    std::vector<int> parents(models.all.size());
    std::ranges::transform(models.all, parents.begin(), &Model::parent);
    std::vector<Anchored> anchored;
    const auto scaleOf = [&](const Placements &pose, std::size_t at) {
        return models.all[at].inherits == Model::Inherits::Wholly
                   ? pose[at].scale
                   : scaleUnder(anchored[models.all[at].parent].placement.scale, pose[at].rotation,
                                anchored[at].placement.scale);
    };
    bool dropsScales = false;
    for (const Placements *pose : poses) {
        anchorAll(models, *pose, anchored);
        for (std::size_t at = 0; at < parents.size(); ++at) {
            if (scaleOf(*pose, at))
                continue;
            dropsScales = !keepsScales;
            parents[at] = keepsScales ? anchored[at].anchor : parents[at];
        }
    }

    const Matrix3 axes = axesOf(objects.settings);
    const double hand = axes.determinant();
    const Quaternion upright(Matrix3(hand * axes));
    for (Placements *pose : poses) {
        anchorAll(models, *pose, anchored);
        if (dropsScales)
            dropScales(models, anchored, *pose);
        for (std::size_t at = 0; at < parents.size(); ++at) {
            Placement &own = (*pose)[at];
            if (parents[at] != models.all[at].parent)
                own = anchored[at].placement;
            else if (!dropsScales)
                own.scale = scaleOf(*pose, at).value_or(own.scale);
            if (parents[at] < 0)
                own = {axes * own.translation, upright * own.rotation, hand * own.scale};
        }
    }
    return parents;
}

} // namespace marey::io::fbx
