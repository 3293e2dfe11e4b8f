#include "model/io/fbx/write/Sheet.h"

#include "model/io/Failure.h"
#include "model/io/fbx/Fbx.h"

namespace marey::io::fbx {

namespace {

void addSettings(Element &settings, double fps, double length)
{
    settings.add("Version", 1000);
    PropertyList list(settings);
    for (const auto &[name, value] : {std::pair{"UpAxis", 1},
                                      {"UpAxisSign", 1},
                                      {"FrontAxis", 2},
                                      {"FrontAxisSign", 1},
                                      {"CoordAxis", 0},
                                      {"CoordAxisSign", 1},
                                      {"OriginalUpAxis", 1},
                                      {"OriginalUpAxisSign", 1}})
        list.integer(name, value);
    list.number("UnitScaleFactor", 1, "");
    list.number("OriginalUnitScaleFactor", 1, "");
    // The first mode is only a default, and those between 6 and 9 drop frames.
    const auto modeOf = [](double rate) {
        return static_cast<int>(std::find(timeModes.begin() + 1, timeModes.end(), rate) - timeModes.begin());
    };
    list.choice("TimeMode", fps == timeModes[9] ? 9 : modeOf(modeOf(fps) < std::ssize(timeModes) ? fps : 0));
    list.time("TimeSpanStart", 0);
    list.time("TimeSpanStop", length);
    list.number("CustomFrameRate", fps, "");
}

} // namespace

qint64 ticksOf(double seconds)
{
    return std::llround(seconds * ticksPerSecond);
}

void requireInRange(double size)
{
    if (!(size < 1e14))
        throw Failure({"a node or a mesh is too far away, too large or too small for FBX"});
}

std::vector<double> entriesOf(const kinematics::Transform &matrix)
{
    const Eigen::Affine3d whole(matrix);
    requireInRange(whole.matrix().norm());
    return {whole.data(), whole.data() + 16};
}

Sheet::Sheet(double fps, double length)
{
    Element &header = m_top.add("FBXHeaderExtension");
    header.add("FBXHeaderVersion", 1003);
    header.add("FBXVersion", writtenVersion);
    header.add("EncryptionType", 0);
    Element &stamp = header.add("CreationTimeStamp");
    for (const auto &[name, value] : {std::pair{"Version", 1000},
                                      {"Year", 1970},
                                      {"Month", 1},
                                      {"Day", 1},
                                      {"Hour", 10},
                                      {"Minute", 0},
                                      {"Second", 0},
                                      {"Millisecond", 0}})
        stamp.add(name, value);
    header.add("Creator", "Marey");
    m_top.add("Creator", "Marey");
    addSettings(m_top.add("GlobalSettings"), fps, length);
    Element &documents = m_top.add("Documents");
    documents.add("Count", 1);
    documents.add("Document", ++m_last, "Scene", "Scene").add("RootNode", Id{0});
    m_top.add("References");
    m_definitions = &m_top.add("Definitions");
    m_objects = &m_top.add("Objects");
    m_connections = &m_top.add("Connections");
    m_takes = &m_top.add("Takes");
    m_takes->add("Current", "");
}

Sheet::Added Sheet::add(const char *kind, const char *ofClass, const QString &name, const char *type)
{
    ++m_counts[kind];
    ++m_last;
    return {m_last, m_objects->add(kind, m_last,
                                   QString(QString(name).remove(QChar(0)) + QChar(0) + QChar(1) + ofClass), type)};
}

void Sheet::listTake(const QString &name, double length)
{
    Element &take = m_takes->add("Take", name);
    take.add("FileName", QString(name + ".tak"));
    take.add("LocalTime", qint64{0}, ticksOf(length));
    take.add("ReferenceTime", qint64{0}, ticksOf(length));
}

QByteArray Sheet::finish()
{
    m_counts["GlobalSettings"] = 1;
    int total = 0;
    for (const auto &[kind, count] : m_counts)
        total += count;
    m_definitions->add("Version", 100);
    m_definitions->add("Count", total);
    for (const auto &[kind, count] : m_counts)
        m_definitions->add("ObjectType", kind).add("Count", count);
    return m_top.toFile();
}

} // namespace marey::io::fbx
