#include "model/io/baking/Remarks.h"

#include "model/scene/Capture.h"

#include <algorithm>
#include <set>

namespace marey::io::baking {

using namespace scene;

void warnOf(Warnings &warnings, const QString &cause, const QStringList &names)
{
    constexpr qsizetype shown = 8;
    if (names.isEmpty())
        return;
    const QString more = names.size() > shown ? QString(" and %1 more").arg(names.size() - shown) : QString();
    warnings.push_back({cause + ": " + names.mid(0, shown).join(", ") + more});
}

void warnOfOtherNodes(Warnings &warnings, const Scene &scene, const Catalog &catalog, const std::vector<int> &joints,
                      const QString &reason)
{
    std::map<QString, QStringList> byKind;
    // The way that a character goes is written, so its path is no loss.
    std::set<int> followed;
    for (const int joint : joints) {
        if (const int character = characterOf(scene, joint); character != Scene::noNode)
            followed.insert(followedPath(scene, character));
    }
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (followed.contains(index))
            continue;
        const Node &node = scene.node(index);
        const auto next = std::ranges::lower_bound(joints, index);
        const bool carriesJoints = next != joints.end() && *next < scene.subtreeEnd(index);
        // All that a group or a character does is move what is below it, and that is written.
        if (!carriesJoints || (*next != index && node.type != "group" && !isCharacter(node)))
            byKind[catalog.kindOf(node).label()] << node.name;
    }
    for (const auto &[kind, names] : byKind)
        warnOf(warnings, QString("%1, so it leaves out these (%2)").arg(reason, kind.toLower()), names);
}

void rename(Baked &baked, const QStringList &names, const QString &format, Warnings &warnings)
{
    QStringList changes;
    for (const int joint : baked.joints()) {
        QString &name = baked.skeleton.bones[joint].name;
        if (baked.nodes[joint] && name != names[joint / 2])
            changes << QString("\"%1\" to %2").arg(name.simplified(), names[joint / 2]);
        name = names[joint / 2];
    }
    warnOf(warnings, "names are changed to suit " + format, changes);
}

bool hasLimits(const Node *joint, const Catalog &catalog, const QString &except)
{
    if (!joint)
        return false;
    const NodeKind &kind = catalog.kindOf(*joint);
    return std::ranges::any_of(kind.properties(), [&](const PropertySpec &spec) {
        return spec.key.startsWith("limits.") && (except.isEmpty() || !spec.key.startsWith(except)) &&
               kind.isVisible(*joint, spec) && joint->value(spec) != spec.defaultValue;
    });
}

} // namespace marey::io::baking
