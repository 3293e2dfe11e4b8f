#pragma once

#include "model/io/fbx/container/Element.h"
#include "model/kinematics/Math.h"

#include <map>

namespace marey::io::fbx {

/// The id of an object in a file. The scene itself has 0.
using Id = qint64;

/// The objects of a file that is being written, and their connections.
class Sheet
{
public:
    struct Added {
        Id id;
        Element &element;
    };

    /// Its time is the file's, which runs at this rate for so many seconds.
    Sheet(double fps, double length);

    /// As in "AnimationCurve", "AnimCurve" and "": its record, the class that its name is given, and its type.
    Added add(const char *kind, const char *ofClass, const QString &name, const char *type = "");
    void connect(Id source, Id owner) { m_connections->add("C", "OO", source, owner); }
    void connect(Id source, Id owner, const char *property) { m_connections->add("C", "OP", source, owner, property); }
    /// Lists a take for the readers that go by that list.
    void listTake(const QString &name, double length);
    /// To be called once.
    QByteArray finish();

private:
    Element m_top;
    Element *m_definitions;
    Element *m_objects;
    Element *m_connections;
    Element *m_takes;
    std::map<QString, int> m_counts;
    Id m_last = 1'000'000;
};

qint64 ticksOf(double seconds);
/// Throws a Failure for a length or a factor that no reader would take.
void requireInRange(double size);
/// Column by column.
std::vector<double> entriesOf(const kinematics::Transform &matrix);

/// Adds to an element's list of properties.
class PropertyList
{
public:
    explicit PropertyList(Element &owner) : m_list(owner.add("Properties70")) {}

    void integer(const char *name, int value) { m_list.add("P", name, "int", "Integer", "", value); }
    void choice(const char *name, int value) { m_list.add("P", name, "enum", "", "", value); }
    void flag(const char *name) { m_list.add("P", name, "bool", "", "", 1); }
    void time(const char *name, double seconds) { m_list.add("P", name, "KTime", "Time", "", ticksOf(seconds)); }
    /// The flags are "A" if it can be animated, and "U" if it is no property of FBX's own.
    void number(const char *name, double value, const char *flags)
    {
        m_list.add("P", name, *flags == 'A' ? "Number" : "double", *flags == 'A' ? "" : "Number", flags, value);
    }
    void vector(const char *name, const char *type, const kinematics::Vector3 &value)
    {
        m_list.add("P", name, type, "", "A", value.x(), value.y(), value.z());
    }
    void stillVector(const char *name, const kinematics::Vector3 &value)
    {
        m_list.add("P", name, "Vector3D", "Vector", "", value.x(), value.y(), value.z());
    }

private:
    Element &m_list;
};

} // namespace marey::io::fbx
