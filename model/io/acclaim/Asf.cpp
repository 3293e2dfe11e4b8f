#include "model/io/acclaim/Asf.h"

#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"

#include <QSet>

#include <algorithm>

namespace marey::io::acclaim {

using namespace scene;

namespace {

class AsfParser
{
public:
    AsfParser(std::string_view text, Warnings &warnings) : m_lines(text), m_warnings(warnings) {}

    Skeleton parse();

private:
    void beginSection(const QString &name);
    void readLine(std::string_view line);
    void readUnit(const QString &key, std::string_view rest);
    void readRoot(const QString &key, std::string_view rest);
    void readBoneLine(const QString &key, std::string_view rest);
    void readAxis(std::string_view rest);
    void addLimits(std::string_view text);
    void endBone();
    void applyLimits();
    void readFamily(std::string_view line);

    std::vector<double> numbers(const QString &key, std::string_view text, int count);
    Vec3 triple(const QString &key, std::string_view text);
    QString axisOrder(std::string_view text) const;
    std::vector<Dof> dofs(std::string_view text) const;
    int boneNamed(std::string_view name) const;
    /// Fails if the section or the bone has had this key.
    void once(const QString &key);
    void passOver()
    {
        warn(m_lines.number(), "the line " + quoted(m_lines.line()) + " is unknown, and is passed over");
    }
    void warn(int line, const QString &cause) { addWarning(m_warnings, {.cause = cause, .line = line}); }
    [[noreturn]] void fail(const QString &cause) const { failAt(m_lines.number(), cause); }

    LineReader m_lines;
    Warnings &m_warnings;
    Skeleton m_skeleton{.bones = {{.name = "root"}}, .indices = {{"root", 0}}};
    QString m_section;
    QSet<QString> m_sections;
    QSet<QString> m_keys;
    bool m_inBone = false;
    Bone m_bone;
    std::vector<double> m_limits;
    QSet<int> m_attached;
};

Skeleton AsfParser::parse()
{
    while (m_lines.next()) {
        std::string_view line = m_lines.line();
        if (line.front() == ':')
            beginSection(toString(takeWord(line)).toLower());
        if (!line.empty())
            readLine(line);
    }
    if (m_inBone)
        fail("the file ends inside a bone; it may have been cut off");
    if (!m_sections.contains(":root"))
        failAt(0, "this is not an ASF skeleton: it has no :root section");
    if (m_skeleton.bones.size() > 1 && m_skeleton.bones[0].children.empty())
        fail("no :hierarchy attaches any bone to the root; the file may have been cut off");
    return std::move(m_skeleton);
}

void AsfParser::beginSection(const QString &name)
{
    if (m_inBone)
        fail(QString("the bone that begins on line %1 has no \"end\"").arg(m_bone.line));
    const bool matters = QStringList{":units", ":root", ":bonedata", ":hierarchy"}.contains(name);
    if (matters && m_sections.contains(name))
        fail(QString("there is a second %1 section; an ASF holds one skeleton").arg(name));
    if (!matters && !QStringList{":version", ":name", ":documentation", ":skin"}.contains(name))
        warn(m_lines.number(), "the section " + quoted(m_lines.line()) + " is unknown, and is passed over");
    if (name == ":root")
        m_skeleton.bones[0].line = m_lines.number();
    m_section = name;
    m_sections << name;
    m_keys.clear();
}

void AsfParser::readLine(std::string_view line)
{
    std::string_view rest = line;
    const QString key = toString(takeWord(rest)).toLower();
    if (m_section == ":units")
        readUnit(key, rest);
    else if (m_section == ":root")
        readRoot(key, rest);
    else if (m_section == ":bonedata")
        readBoneLine(key, rest);
    else if (m_section == ":hierarchy" && !(rest.empty() && (key == "begin" || key == "end")))
        readFamily(line);
}

void AsfParser::readUnit(const QString &key, std::string_view rest)
{
    once(key);
    if (key == "length") {
        m_skeleton.lengthUnit = numbers(key, rest, 1)[0];
        if (!validUnit.contains(0.0254 / m_skeleton.lengthUnit))
            fail("the length unit must be above zero and of a usable size, not " + quoted(rest));
    } else if (key == "angle") {
        const QString unit = toString(rest).toLower();
        m_skeleton.radians = unit.startsWith("rad");
        if (!m_skeleton.radians && !unit.startsWith("deg"))
            fail("the angle unit must be deg or rad, not " + quoted(rest));
    } else if (key != "mass") {
        passOver();
    }
}

void AsfParser::readRoot(const QString &key, std::string_view rest)
{
    once(key);
    Bone &root = m_skeleton.bones[0];
    if (key == "order")
        root.dofs = dofs(rest);
    else if (key == "axis")
        root.axisOrder = axisOrder(rest);
    else if (key == "position")
        m_skeleton.rootPosition = triple(key, rest);
    else if (key == "orientation")
        root.axis = triple(key, rest);
    else
        passOver();
}

void AsfParser::readBoneLine(const QString &key, std::string_view rest)
{
    if (key == "begin") {
        if (m_inBone)
            fail(QString("the bone that begins on line %1 has no \"end\"").arg(m_bone.line));
        m_inBone = true;
        m_bone = {.line = m_lines.number()};
        m_keys.clear();
        m_limits.clear();
        return;
    }
    if (!m_inBone)
        fail("a bone must start with \"begin\", not " + quoted(m_lines.line()));
    if (key.startsWith("limits")) {
        once("limits");
        addLimits(m_lines.line().substr(6));
        return;
    }
    if (m_keys.contains("limits") && (key.isEmpty() || !key.front().isLetter())) {
        addLimits(m_lines.line());
        return;
    }
    once(key);
    if (key == "name")
        m_bone.name = toString(rest);
    else if (key == "direction")
        m_bone.direction = triple(key, rest);
    else if (key == "length")
        m_bone.length = numbers(key, rest, 1)[0];
    else if (key == "axis")
        readAxis(rest);
    else if (key == "dof")
        m_bone.dofs = dofs(rest);
    else if (key == "end")
        endBone();
    else if (key != "id" && key != "bodymass" && key != "cofmass")
        passOver();
}

void AsfParser::readAxis(std::string_view rest)
{
    const std::size_t letters = std::min(rest.find_first_of("xyzXYZ"), rest.size());
    m_bone.axis = triple("axis", rest.substr(0, letters));
    if (letters < rest.size())
        m_bone.axisOrder = axisOrder(rest.substr(letters));
}

void AsfParser::addLimits(std::string_view text)
{
    std::vector<double> read;
    if (const QString why = readNumbers(text, read, Allowed::Infinity); !why.isEmpty())
        fail(why);
    m_limits.insert(m_limits.end(), read.begin(), read.end());
}

void AsfParser::endBone()
{
    for (const char *key : {"name", "direction", "length"}) {
        if (!m_keys.contains(key) || m_bone.name.isEmpty())
            failAt(m_bone.line, QString("the bone that begins here has no %1").arg(key));
    }
    const QString name = '"' + m_bone.name + '"';
    if (m_bone.name.contains(' ') || m_bone.name.contains('\t') || m_bone.name.contains(','))
        failAt(m_bone.line, "the bone's name " + name + " must be one word");
    if (m_skeleton.indexOf(m_bone.name) >= 0)
        failAt(m_bone.line, "there is already a bone called " + name);
    if (m_bone.length != 0 && m_bone.direction == Vec3{})
        failAt(m_bone.line, "the bone " + name + " has a length, but its direction is 0 0 0");
    if (!m_keys.contains("axis") && !m_bone.dofs.empty())
        warn(m_bone.line, "the bone " + name + " has no axis, so it turns about the world's axes");
    // The character and the root are nodes too.
    if (std::ssize(m_skeleton.bones) + 1 >= maxNodes)
        failAt(m_bone.line, tooMany(maxNodes, "nodes"));
    applyLimits();
    m_skeleton.indices.insert(m_bone.name.toCaseFolded(), static_cast<int>(m_skeleton.bones.size()));
    m_skeleton.bones.push_back(m_bone);
    m_inBone = false;
}

/// Faulty limits do not change the motion, so they are no reason to refuse it.
void AsfParser::applyLimits()
{
    if (m_limits.empty())
        return;
    if (m_limits.size() != 2 * m_bone.dofs.size()) {
        warn(m_bone.line, QString("the limits of \"%4\" are left out: %1 channels need %2 numbers, not %3")
                              .arg(m_bone.dofs.size())
                              .arg(2 * m_bone.dofs.size())
                              .arg(m_limits.size())
                              .arg(m_bone.name));
        return;
    }
    for (std::size_t i = 0; i < m_bone.dofs.size(); ++i) {
        const Interval limits{m_limits[2 * i], m_limits[2 * i + 1]};
        if (limits.min <= limits.max && limits.min < Interval().max && limits.max > Interval().min) {
            m_bone.dofs[i].limits = limits;
        } else {
            warn(m_bone.line, QString("the %1 limits of \"%2\" are left out: no value lies between them")
                                  .arg(m_bone.dofs[i].name(), m_bone.name));
        }
    }
}

void AsfParser::readFamily(std::string_view line)
{
    const int parent = boneNamed(takeWord(line));
    while (!line.empty()) {
        const std::string_view name = takeWord(line);
        if (name.empty())
            continue;
        const int child = boneNamed(name);
        if (child == 0)
            fail("the root cannot be a child");
        if (m_attached.contains(child))
            fail("the bone " + quoted(name) + " already has a parent");
        m_attached << child;
        m_skeleton.bones[parent].children.push_back(child);
    }
}

std::vector<double> AsfParser::numbers(const QString &key, std::string_view text, int count)
{
    std::vector<double> read;
    if (const QString why = readNumbers(text, read); !why.isEmpty())
        fail(why);
    if (std::ssize(read) == count)
        return read;
    const QString cause =
        QString("\"%1\" needs %2, not %3").arg(key, count == 1 ? "1 number" : "3 numbers").arg(read.size());
    // With commas, it is unclear which numbers are the surplus.
    if (std::ssize(read) < count || text.find(',') != std::string_view::npos)
        fail(cause);
    warn(m_lines.number(), cause + "; the surplus is left out");
    return read;
}

Vec3 AsfParser::triple(const QString &key, std::string_view text)
{
    const std::vector<double> read = numbers(key, text, 3);
    return {read[0], read[1], read[2]};
}

QString AsfParser::axisOrder(std::string_view text) const
{
    const QString order = toString(text).simplified().remove(' ').toLower();
    if (!std::ranges::is_permutation(order, QStringView(u"xyz")))
        fail("the order of the axes must have X, Y and Z once each, not " + quoted(text));
    return order;
}

std::vector<Dof> AsfParser::dofs(std::string_view text) const
{
    const QStringList names{"tx", "ty", "tz", "rx", "ry", "rz", "l"};
    std::vector<Dof> found;
    while (!text.empty()) {
        const std::string_view word = takeWord(text);
        const auto index = static_cast<int>(names.indexOf(toString(word).toLower()));
        if (index < 0)
            fail(quoted(word) + " is not a channel; they are " + names.join(", "));
        if (std::ranges::count(found, names[index], &Dof::name) > 0)
            fail("the channel " + quoted(word) + " is given twice");
        found.push_back({static_cast<Dof::Kind>(index / 3), index % 3});
    }
    return found;
}

int AsfParser::boneNamed(std::string_view name) const
{
    const int index = m_skeleton.indexOf(toString(name));
    if (index < 0)
        fail("the hierarchy names " + quoted(name) + ", which is not a bone in :bonedata");
    return index;
}

void AsfParser::once(const QString &key)
{
    if (m_keys.contains(key))
        fail(quoted(viewOf(key.toUtf8())) + " is given twice");
    m_keys << key;
}

} // namespace

Result<Skeleton> parseAsf(const Source &source)
{
    return catching<Skeleton>([&](Warnings &warnings) {
        const DecodedText text = decodeText(source, warnings);
        Skeleton skeleton = AsfParser(viewOf(text.utf8), warnings).parse();
        skeleton.codePage = text.codePage;
        return skeleton;
    });
}

} // namespace marey::io::acclaim
