#pragma once

#include "model/animation/Clip.h"
#include "model/animation/Contact.h"
#include "model/assets/Model.h"
#include "model/base/Id.h"
#include "model/base/PathPoint.h"
#include "model/scene/Curve.h"
#include "model/scene/Property.h"

#include <QJsonObject>

#include <algorithm>
#include <map>
#include <vector>

namespace marey::scene {

using animation::Clip;
using animation::ClipPtr;
using animation::Contact;
using animation::Contacts;
using animation::JointTracks;
using animation::loopSuffix;
using animation::Samples;
using animation::Strip;

/// Any node. Its NodeKind, found by `type` in a Catalog, says what its properties are.
struct Node {
    NodeId id;
    /// Names may repeat.
    QString name;
    QString type = QStringLiteral("group");
    /// Empty at the top level.
    NodeId parent;
    /// The properties that are set, by key. The others have their defaults.
    std::map<QString, Value> values;
    /// By channel. Only an expression may be without keys. One whose channel the kind lacks is kept, and has no effect.
    std::map<QString, CurvePtr> curves;
    /// The clips that the joints below it play, in rising start time.
    std::vector<Strip> strips;
    /// The clips that it keeps although no strip of its own plays them.
    std::vector<ClipId> unplayed;
    /// The foot contacts that the user set on a motion that is no clip's: keys, or a walk. See scene/Contacts.h.
    Contacts contacts;
    /// A path's points. Empty while it has none.
    PathPoints points;
    /// Set if it came from a model, whose mesh it then shows.
    assets::Origin origin;
    /// Members that this version does not know.
    QJsonObject extra;

    const Value &value(const PropertySpec &spec) const
    {
        const auto found = values.find(spec.key);
        return found == values.end() ? spec.defaultValue : found->second;
    }

    /// Empty where the channel has no keys.
    CurvePtr curve(const QString &channel) const
    {
        const auto found = curves.find(channel);
        return found == curves.end() ? CurvePtr() : found->second;
    }

    /// Whether the clip is in its library, played or not.
    bool keeps(const ClipId &clip) const
    {
        return std::ranges::count(strips, clip, &Strip::clip) + std::ranges::count(unplayed, clip) > 0;
    }

    bool operator==(const Node &) const = default;
};

using NodePtr = Shared<Node>;

inline bool isJoint(const Node &node)
{
    return node.type == u"joint";
}

inline bool isCharacter(const Node &node)
{
    return node.type == u"character";
}

inline bool isPath(const Node &node)
{
    return node.type == u"path";
}

inline bool isIkTarget(const Node &node)
{
    return node.type == u"ik";
}

inline constexpr QLatin1String parentConstraintType("parent-constraint");
inline constexpr QLatin1String aimConstraintType("aim-constraint");

/// A constraint acts on the node that it hangs from.
inline bool isConstraint(const Node &node)
{
    return node.type == parentConstraintType || node.type == aimConstraintType;
}

inline bool mayBeGround(const Node &node)
{
    return node.type == u"mesh" || node.type == u"model";
}

inline bool isGround(const Node &node)
{
    const auto found = mayBeGround(node) ? node.values.find(QStringLiteral("ground")) : node.values.end();
    return found != node.values.end() && found->second == Value(true);
}

} // namespace marey::scene
