#include "widgets/mapping/BodyMap.h"

#include "model/humanoid/Doubts.h"
#include "model/humanoid/ReferencePose.h"
#include "widgets/common/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace marey::mapping {

using animation::noBone;
using kinematics::Vector3;

namespace {

/// A pose that shows every limb, turned to face the viewer.
animation::Positions spreadOut(const eval::Binding &binding)
{
    const animation::Skeleton &skeleton = binding.skeleton();
    const animation::HumanoidMap &body = skeleton.humanoid;
    const auto isChain = [&](const animation::Limb &limb) {
        return limb.isWhole() && isWithin(skeleton, limb.end, limb.middle) &&
               isWithin(skeleton, limb.middle, limb.upper);
    };
    if (std::ranges::all_of(body.arms, isChain) && std::ranges::all_of(body.legs, isChain))
        return animation::ReferencePose(skeleton, binding.playedPoses(),
                                        {kinematics::toRadians(55), kinematics::toRadians(6)})
            .model.positions;
    animation::Positions pose =
        animation::ModelPose(skeleton, skeleton.bindPose.value_or(binding.playedPoses(1)[0])).positions;
    const Vector3 forward = forwardOf(body, pose);
    for (Vector3 &place : pose)
        place = animation::yaw(-animation::headingOf(forward)) * place;
    return pose;
}

QColor colorOf(const BodyMap::Joint &joint)
{
    using namespace common;
    return joint.part.isEmpty()              ? colors::dimText.darker(130)
           : joint.isDoubtful                ? colors::key
           : joint.part.startsWith(u"left")  ? colors::accent
           : joint.part.startsWith(u"right") ? colors::selection
                                             : colors::text;
}

} // namespace

BodyMap::BodyMap(QString hint, QWidget *parent) : QWidget(parent), m_hint(std::move(hint))
{
    setStatusTip(tr("Click a joint, and then its match on the other body. The wheel zooms, and a drag pans."));
}

void BodyMap::setCharacter(const scene::Scene &scene, const scene::Catalog &catalog, int character)
{
    const NodeId id = character == scene::Scene::noNode ? NodeId() : scene.node(character).id;
    const std::optional<eval::Binding> binding =
        id.isEmpty() ? std::nullopt : std::optional(eval::Binding(scene, catalog, character));
    const Shared<animation::Skeleton> skeleton = binding ? binding->sharedSkeleton() : Shared<animation::Skeleton>();
    const bool isSame = std::exchange(m_character, id) == id;
    if (std::exchange(m_skeleton, skeleton) == skeleton && isSame)
        return;
    const std::vector<Joint> before = std::exchange(m_joints, {});
    update();
    if (!binding || skeleton->empty())
        return;

    const animation::Positions pose = spreadOut(*binding);
    const std::vector<int> doubtful = doubtfulJoints(*skeleton, binding->playedPositions());
    std::vector<int> places(skeleton->size(), -1);
    Eigen::AlignedBox3d box;
    for (int bone = 0; bone < std::ssize(places); ++bone) {
        const scene::Node &node = scene.node(binding->nodeOf(bone));
        const int parent = (*skeleton)[bone].parent == noBone ? -1 : places[(*skeleton)[bone].parent];
        places[bone] = parent;
        if ((*skeleton)[bone].isTip() || !isJoint(node) || !pose[bone].allFinite())
            continue;
        const auto &part = catalog.kindOf(node).get<QString>(node, "part");
        places[bone] = static_cast<int>(m_joints.size());
        m_joints.push_back({node.id,
                            node.name,
                            part == u"none" ? QString() : part,
                            std::ranges::count(doubtful, bone) > 0,
                            {pose[bone].x(), -pose[bone].y()},
                            parent});
        box.extend(pose[bone]);
    }
    // The picture holds still while its parts are being corrected.
    if (isSame && std::ranges::equal(before, m_joints, {}, &Joint::id, &Joint::id)) {
        for (std::size_t at = 0; at < before.size(); ++at)
            m_joints[at].place = before[at].place;
        return;
    }
    const double height = std::max(box.sizes().y(), 1e-9);
    for (Joint &joint : m_joints)
        joint.place = (joint.place - QPointF(box.center().x(), -box.center().y())) / height;
    m_aspect = box.sizes().x() / height;
    m_zoom = 1;
    m_pan = {};
}

void BodyMap::setPicked(const NodeId &joint, const QString &part)
{
    m_picked = joint;
    m_pickedPart = part;
    update();
}

const BodyMap::Joint *BodyMap::find(const NodeId &id) const
{
    const auto found = std::ranges::find(m_joints, id, &Joint::id);
    return found == m_joints.end() ? nullptr : &*found;
}

QPointF BodyMap::pointOf(const Joint &joint) const
{
    constexpr double margin = 24;
    return QRectF(rect()).center() + m_pan +
           m_zoom * std::min(height() - margin, (width() - margin) / std::max(m_aspect, 1e-3)) * joint.place;
}

const BodyMap::Joint *BodyMap::jointAt(const QPointF &point) const
{
    const Joint *nearest = nullptr;
    double least = 10;
    for (const Joint &joint : m_joints) {
        // Of joints in one place, a second click takes the next.
        const double distance = QLineF(point, pointOf(joint)).length() + (joint.id == m_picked   ? 0.6
                                                                          : joint.part.isEmpty() ? 0.3
                                                                                                 : 0);
        if (distance < least) {
            nearest = &joint;
            least = distance;
        }
    }
    return nearest;
}

bool BodyMap::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const Joint *joint = jointAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       !joint
                           ? QString()
                           : QString("<nobr>%1 · %2</nobr>")
                                 .arg(joint->name.toHtmlEscaped(), joint->part.isEmpty() ? tr("no part") : joint->part),
                       this);
    return true;
}

void BodyMap::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(common::colors::base);
    painter.drawRoundedRect(rect(), 4, 4);
    painter.setPen(common::colors::dimText);
    if (m_joints.empty())
        painter.drawText(rect().adjusted(10, 10, -10, -10), Qt::AlignCenter | Qt::TextWordWrap, m_hint);
    for (const Joint &joint : m_joints) {
        painter.setPen(
            QPen(common::colors::line.lighter(joint.part.isEmpty() ? 100 : 160), joint.part.isEmpty() ? 1 : 2));
        if (joint.parent >= 0)
            painter.drawLine(pointOf(m_joints[joint.parent]), pointOf(joint));
    }
    for (const bool mapped : {false, true}) {
        for (const Joint &joint : m_joints) {
            if (joint.part.isEmpty() == mapped)
                continue;
            const bool isFinger = joint.part.count(' ') == 2 && joint.part.back().isDigit();
            const double radius = !mapped || isFinger ? std::min(1.3 * m_zoom + 0.3, 3.0) : 3.5;
            painter.setPen(Qt::NoPen);
            painter.setBrush(colorOf(joint));
            painter.drawEllipse(pointOf(joint), radius, radius);
            const bool isPicked = joint.id == m_picked || (mapped && joint.part == m_pickedPart);
            painter.setPen(QPen(isPicked ? QColor(Qt::white) : colorOf(joint), isPicked ? 1.5 : 1,
                                isPicked ? Qt::SolidLine : Qt::DotLine));
            painter.setBrush(Qt::NoBrush);
            if (isPicked || joint.isDoubtful)
                painter.drawEllipse(pointOf(joint), radius + 3.5, radius + 3.5);
        }
    }
}

void BodyMap::mousePressEvent(QMouseEvent *event)
{
    m_pressed = event->position();
    m_isDragged = false;
}

void BodyMap::mouseMoveEvent(QMouseEvent *event)
{
    m_isDragged = m_isDragged || (event->position() - m_pressed).manhattanLength() > 4;
    if (m_isDragged && m_zoom > 1) {
        m_pan += event->position() - std::exchange(m_pressed, event->position());
        update();
    }
}

void BodyMap::mouseReleaseEvent(QMouseEvent *event)
{
    if (const Joint *joint = jointAt(event->position()); !m_isDragged && event->button() == Qt::LeftButton)
        emit clicked(joint ? NodeId(joint->id) : NodeId());
}

void BodyMap::wheelEvent(QWheelEvent *event)
{
    const double before =
        std::exchange(m_zoom, std::clamp(m_zoom * std::pow(1.002, event->angleDelta().y()), 1.0, 16.0));
    const QPointF pointer = event->position() - QRectF(rect()).center();
    m_pan = m_zoom == 1 ? QPointF() : pointer + (m_pan - pointer) * m_zoom / before;
    update();
}

} // namespace marey::mapping
