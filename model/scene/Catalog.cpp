#include "model/scene/Catalog.h"

#include "model/scene/ExpressionType.h"
#include "model/scene/kinds/Kinds.h"

#include <marey/plugin/ParticleSystem.h>

#include <QCoreApplication>
#include <QDir>
#include <QPluginLoader>
#include <QSet>

#include <algorithm>

namespace marey::scene {

Catalog::Catalog() : m_unknownKind({.label = "Unknown", .icon = "unknown"})
{
    for (NodeKind::Info &info : kinds::builtIn())
        addKind(std::move(info));
    m_curveTypes.push_back({expressionType()});
}

void Catalog::addKind(NodeKind::Info info)
{
    m_kindIndices.insert(info.type, static_cast<int>(m_kinds.size()));
    m_kinds.emplace_back(std::move(info));
}

const NodeKind &Catalog::kind(const QString &type) const
{
    const int index = m_kindIndices.value(type, -1);
    return index < 0 ? m_unknownKind : m_kinds[index];
}

const NodeKind &Catalog::kindOf(const Node &node) const
{
    const NodeKind &plain = kind(node.type);
    const assets::Mesh *mesh = node.origin.mesh();
    if (!mesh || mesh->morphNames.isEmpty())
        return plain;
    const std::scoped_lock lock(m_morphKinds->mutex);
    const std::pair key(node.type, mesh->morphNames);
    const auto found = m_morphKinds->kinds.find(key);
    return found != m_morphKinds->kinds.end()
               ? found->second
               : m_morphKinds->kinds.emplace(key, plain.withMorphs(mesh->morphNames)).first->second;
}

const CurveType *Catalog::curveType(const QString &id) const
{
    const auto found = std::ranges::find(m_curveTypes, id, [](const CurveType &type) { return type.info.id; });
    return found == m_curveTypes.end() ? nullptr : &*found;
}

void Catalog::loadPlugins(const QStringList &folders)
{
    QSet<QString> seen;
    for (const QString &folder : folders) {
        for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
            const QString path = file.canonicalFilePath();
            if (QLibrary::isLibrary(path) && !seen.contains(path))
                m_reports.push_back(loadPlugin(path));
            seen.insert(path);
        }
    }
}

PluginReport Catalog::loadPlugin(const QString &file)
{
    QPluginLoader loader(file);
    const QString interface = loader.metaData().value("IID").toString();
    if (interface.isEmpty())
        return {.file = file, .rejection = "It is not a Qt plugin. " + loader.errorString()};
    const QStringList offered{MAREY_CURVE_EVALUATOR_IID, MAREY_PARTICLE_SYSTEM_IID};
    if (!offered.contains(interface)) {
        return {.file = file,
                .rejection = QString("It was built for the interface %1, and this Marey offers %2.")
                                 .arg(interface, offered.join(" and "))};
    }
    QObject *instance = loader.instance();
    PluginReport report{.rejection =
                            instance ? "Its class does not name its interface in Q_INTERFACES." : loader.errorString()};
    if (const auto *evaluator = qobject_cast<plugin::CurveEvaluator *>(instance))
        report = addCurveType(*evaluator);
    else if (const auto *system = qobject_cast<plugin::ParticleSystem *>(instance))
        report = addSimulatedKinds(*system);
    report.file = file;
    return report;
}

PluginReport Catalog::addCurveType(const plugin::CurveEvaluator &evaluator)
{
    const plugin::CurveTypeInfo info = evaluator.info();
    PluginReport report{.provides = "Curve type: " + info.label};
    if (info.id.isEmpty())
        report.rejection = "Its curve type has no id.";
    else if (curveType(info.id))
        report.rejection = QString("An earlier plugin already brings the curve type \"%1\".").arg(info.id);
    else
        m_curveTypes.push_back({info, &evaluator});
    return report;
}

PluginReport Catalog::addSimulatedKinds(const plugin::ParticleSystem &system)
{
    const std::vector<plugin::SimulationKind> brought = system.kinds();
    PluginReport report{.provides = QString("Simulation: %1 node types").arg(brought.size())};
    for (const plugin::SimulationKind &kind : brought) {
        if (kind.type.isEmpty() || hasKind(kind.type)) {
            report.rejection = QString("The node type \"%1\" is empty or already taken.").arg(kind.type);
            return report;
        }
    }
    for (const plugin::SimulationKind &kind : brought) {
        addKind({kind.type, kind.label, kind.icon, kind.properties});
        m_simulatedKinds[kind.type] = {&system, kind.role == plugin::SimulationKind::Role::System};
    }
    return report;
}

const SimulatedKind *Catalog::simulatedKind(const QString &type) const
{
    const auto found = m_simulatedKinds.find(type);
    return found == m_simulatedKinds.end() ? nullptr : &found->second;
}

QStringList standardPluginFolders()
{
    QStringList folders = qEnvironmentVariable("MAREY_PLUGIN_PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    const QDir program(QCoreApplication::applicationDirPath());
    return folders << program.filePath("plugins") << program.filePath("../lib/marey/plugins");
}

} // namespace marey::scene
