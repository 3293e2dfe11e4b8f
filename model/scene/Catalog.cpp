#include "model/scene/Catalog.h"

#include "model/scene/ExpressionType.h"
#include "model/scene/kinds/Kinds.h"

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
    if (interface != MAREY_CURVE_EVALUATOR_IID) {
        return {.file = file,
                .rejection = QString("It was built for the interface %1, and this Marey offers %2.")
                                 .arg(interface, MAREY_CURVE_EVALUATOR_IID)};
    }
    QObject *instance = loader.instance();
    if (!instance)
        return {.file = file, .rejection = loader.errorString()};
    const auto *evaluator = qobject_cast<plugin::CurveEvaluator *>(instance);
    if (!evaluator)
        return {.file = file, .rejection = "Its class does not name CurveEvaluator in Q_INTERFACES."};

    const plugin::CurveTypeInfo info = evaluator->info();
    PluginReport report{.file = file, .provides = "Curve type: " + info.label};
    if (info.id.isEmpty())
        report.rejection = "Its curve type has no id.";
    else if (curveType(info.id))
        report.rejection = QString("An earlier plugin already brings the curve type \"%1\".").arg(info.id);
    else
        m_curveTypes.push_back({info, evaluator});
    return report;
}

QStringList standardPluginFolders()
{
    QStringList folders = qEnvironmentVariable("MAREY_PLUGIN_PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    const QDir program(QCoreApplication::applicationDirPath());
    return folders << program.filePath("plugins") << program.filePath("../lib/marey/plugins");
}

} // namespace marey::scene
