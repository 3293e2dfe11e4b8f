#include "model/io/acclaim/Amc.h"

#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace marey::io::acclaim {

using namespace scene;

namespace {

std::optional<qint64> frameNumber(std::string_view line)
{
    int number = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    return error == std::errc() && end == line.data() + line.size() ? std::optional(number) : std::nullopt;
}

class AmcParser
{
public:
    AmcParser(std::string_view text, const Skeleton &skeleton, QString asfName, Warnings &warnings)
        : m_lines(text),
          m_skeleton(skeleton),
          m_asfName(std::move(asfName)),
          m_warnings(warnings),
          m_lastFrames(skeleton.bones.size(), -1)
    {
        m_motion.radians = skeleton.radians;
        m_motion.columns.resize(skeleton.bones.size());
    }

    Motion parse(Progress &progress);

private:
    enum class Once { Numbering, Held, Padding, Remark };

    /// The frame being read.
    struct OpenFrame {
        qint64 number = 0;
        int line = 0;
        int rows = 0;
        bool cut = false;
    };

    void readKeyword();
    void readRate(std::string_view text);
    void readRow();
    /// Empty if the row's numbers suit the bone.
    QString whyUnfit(const Bone &bone);
    void store(int bone);
    void endFrame(const OpenFrame &frame);
    void requireRoom(int frames) const;
    void endLastFrame(const OpenFrame &frame);
    void finishColumns();

    int boneNamed(std::string_view name);
    bool isWhole(const OpenFrame &frame) const { return frame.rows == m_moving; }
    QString firstMissing() const;
    void warn(int line, const QString &cause) { addWarning(m_warnings, {.cause = cause, .line = line}); }
    void warnOnce(Once kind, int line, const QString &cause);
    [[noreturn]] void fail(const QString &cause) const { failAt(m_lines.number(), cause); }

    LineReader m_lines;
    const Skeleton &m_skeleton;
    QString m_asfName;
    Warnings &m_warnings;
    Motion m_motion;
    bool m_fullySpecified = false;
    bool m_padded = false;
    std::optional<OpenFrame> m_frame;
    qint64 m_previousNumber = 0;
    /// By bone, the last frame that gave it.
    std::vector<int> m_lastFrames;
    /// How many bones, and how many of their channels, have been given so far.
    int m_moving = 0;
    qint64 m_channels = 0;
    std::unordered_map<std::string_view, int> m_spellings;
    std::vector<double> m_numbers;
    std::vector<Once> m_warned;
};

Motion AmcParser::parse(Progress &progress)
{
    while (m_lines.next()) {
        if (m_lines.line().front() == ':') {
            readKeyword();
        } else if (const std::optional<qint64> number = frameNumber(m_lines.line())) {
            if (m_frame)
                endFrame(*m_frame);
            m_frame = OpenFrame{*number, m_lines.number()};
            if (!progress.report(m_lines.fractionRead()))
                throw Failure(cancelled());
        } else {
            readRow();
        }
    }
    if (!m_frame)
        throw Failure({"this is not an AMC motion: it has no frames"});
    endLastFrame(*m_frame);
    finishColumns();
    return std::move(m_motion);
}

void AmcParser::readKeyword()
{
    std::string_view line = m_lines.line();
    const QString keyword = toString(takeWord(line)).toLower();
    if (keyword == ":degrees" || keyword == ":radians") {
        if (m_frame && m_motion.radians != (keyword == ":radians"))
            fail("the angle unit changes after the first frame");
        m_motion.radians = keyword == ":radians";
    } else if (keyword == ":samples-per-second") {
        readRate(line);
    } else if (keyword == ":fully-specified") {
        m_fullySpecified = true;
    } else if (keyword == ":force-all-joints-be-3dof") {
        m_padded = true;
    } else if (keyword == ":root" || keyword == ":bonedata") {
        fail("this is an ASF skeleton, not an AMC motion");
    } else {
        warn(m_lines.number(), "the line " + quoted(m_lines.line()) + " is unknown, and is passed over");
    }
}

/// A faulty rate does not change the poses, so it is no reason to refuse them.
void AmcParser::readRate(std::string_view text)
{
    if (!readNumbers(text, m_numbers).isEmpty() || m_numbers.size() != 1 || !validFps.contains(m_numbers[0])) {
        warn(m_lines.number(), QString("the rate must be a number from %1 to %2, so %3 is passed over")
                                   .arg(validFps.min)
                                   .arg(validFps.max)
                                   .arg(quoted(text)));
    } else if (!m_motion.fps) {
        m_motion.fps = m_numbers[0];
    } else if (*m_motion.fps != m_numbers[0]) {
        warn(m_lines.number(), QString("the rate changes from %1 to %2; all frames are played at %1")
                                   .arg(*m_motion.fps)
                                   .arg(m_numbers[0]));
    }
}

void AmcParser::readRow()
{
    std::string_view rest = m_lines.line();
    const std::string_view name = takeWord(rest);
    const int bone = boneNamed(name);
    // After a comma that parts the name from the values, no comma is a decimal mark.
    std::string parted;
    if (m_lines.line().substr(name.size()).starts_with(',')) {
        parted = rest;
        std::ranges::replace(parted, ',', ' ');
        rest = parted;
    }
    if (!m_frame) {
        if (bone >= 0)
            fail("a frame number must come before the first bone's values");
        if (m_warnings.size() < 5)
            warn(m_lines.number(), "the line " + quoted(m_lines.line()) + " is unknown, and is passed over");
        return;
    }
    if (bone < 0 && m_lines.line().find_first_of("0123456789") == std::string_view::npos && !m_lines.endsAbruptly()) {
        warnOnce(Once::Remark, m_lines.number(),
                 "the line " + quoted(m_lines.line()) + " is unknown; such lines are passed over");
        return;
    }
    QString why = bone < 0
                      ? QString("%1 has no bone %2; is this motion for another skeleton?").arg(m_asfName, quoted(name))
                      : readNumbers(rest, m_numbers);
    const bool isShort = why.isEmpty() && m_numbers.size() < m_skeleton.bones[bone].dofs.size();
    if (why.isEmpty())
        why = whyUnfit(m_skeleton.bones[bone]);
    if (why.isEmpty())
        store(bone);
    else if (m_motion.frameCount > 0 && !isWhole(*m_frame) && (m_lines.endsAbruptly() || (isShort && m_lines.isLast())))
        m_frame->cut = true;
    else
        fail(why);
}

QString AmcParser::whyUnfit(const Bone &bone)
{
    const auto declared = std::ssize(bone.dofs);
    const auto padding = m_padded ? 3 - std::ranges::count(bone.dofs, Dof::Rotation, &Dof::kind) : 0;
    if (std::ssize(m_numbers) < declared || std::ssize(m_numbers) > declared + padding) {
        return QString("\"%1\" has %2 values here, but %3 in %4; is this motion for another skeleton?")
            .arg(bone.name, QString::number(m_numbers.size()), QString::number(declared), m_asfName);
    }
    if (std::any_of(m_numbers.begin() + declared, m_numbers.end(), [](double value) { return value != 0; })) {
        warnOnce(Once::Padding, m_lines.number(),
                 QString("\"%1\" turns about an axis that %2 does not give it; such turns are left out")
                     .arg(bone.name, m_asfName));
    }
    return {};
}

void AmcParser::store(int bone)
{
    const Bone &described = m_skeleton.bones[bone];
    if (described.dofs.empty())
        return;
    const int frame = m_motion.frameCount;
    if (m_lastFrames[bone] == frame)
        fail(QString("\"%1\" is given twice in frame %2; is a frame number missing?")
                 .arg(described.name, QString::number(m_frame->number)));
    std::vector<std::vector<double>> &columns = m_motion.columns[bone];
    if (columns.empty()) {
        const QString late = QString("\"%1\" is missing from the frames before this one").arg(described.name);
        if (frame > 0 && m_fullySpecified)
            fail(late);
        if (frame > 0)
            warnOnce(Once::Held, m_lines.number(), late + "; a bone holds its pose wherever it is missing");
        columns.resize(described.dofs.size());
        m_channels += std::ssize(columns);
        ++m_moving;
    }
    requireRoom(frame + 1);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (std::ssize(columns[i]) < frame)
            columns[i].resize(frame, columns[i].empty() ? m_numbers[i] : double{columns[i].back()});
        columns[i].push_back(m_numbers[i]);
    }
    m_lastFrames[bone] = frame;
    ++m_frame->rows;
    if (m_lines.endsAbruptly())
        warn(m_lines.number(), "the last line has no line end; if the file was cut off, its last number may be wrong");
}

void AmcParser::endFrame(const OpenFrame &frame)
{
    if (!isWhole(frame)) {
        const QString cause = QString("frame %1 has no values for \"%2\"").arg(frame.number).arg(firstMissing());
        if (m_fullySpecified)
            failAt(frame.line, cause);
        warnOnce(Once::Held, frame.line, cause + "; a bone holds its pose wherever it is missing");
    }
    if (m_motion.frameCount > 0 && frame.number != m_previousNumber + 1) {
        warnOnce(Once::Numbering, frame.line,
                 QString("frame %1 follows frame %2; frames are played evenly, in the file's order")
                     .arg(frame.number)
                     .arg(m_previousNumber));
    }
    m_previousNumber = frame.number;
    requireRoom(++m_motion.frameCount);
}

/// Frames that leave bones out could make even a small file fill the memory.
void AmcParser::requireRoom(int frames) const
{
    if (frames > maxFrames)
        fail(tooMany(maxFrames, "frames; split the file"));
    if (frames * m_channels > maxSamples)
        fail(tooMany(maxSamples, "samples; split the file"));
}

void AmcParser::endLastFrame(const OpenFrame &frame)
{
    if (m_motion.frameCount == 0) {
        // With no earlier frame to compare, only the skeleton can show what is missing.
        const auto moves = [](const Bone &bone) { return !bone.dofs.empty(); };
        if (frame.rows == 0 || (m_fullySpecified && frame.rows < std::ranges::count_if(m_skeleton.bones, moves)))
            fail("the file ends in the middle of its first frame, or the motion is for another skeleton");
    }
    const bool mayLeaveOut = std::ranges::count(m_warned, Once::Held) > 0 && frame.rows > 0;
    if (!frame.cut && (isWhole(frame) || mayLeaveOut)) {
        endFrame(frame);
        return;
    }
    std::erase_if(m_warnings, [&](const Diagnostic &warning) { return warning.line > frame.line; });
    warn(
        m_lines.number(),
        QString("the file is cut off in the middle of a frame; its %1 whole frames are kept").arg(m_motion.frameCount));
}

void AmcParser::finishColumns()
{
    QStringList absent;
    for (std::size_t bone = 0; bone < m_skeleton.bones.size(); ++bone) {
        for (std::vector<double> &column : m_motion.columns[bone])
            column.resize(m_motion.frameCount, double{column.back()});
        if (m_motion.columns[bone].empty() && !m_skeleton.bones[bone].dofs.empty())
            absent << m_skeleton.bones[bone].name;
    }
    if (m_moving == 0)
        fail("no frame gives any bone's values");
    if (!absent.isEmpty()) {
        warn(0,
             QString("no frame gives these bones of %1, which stay at rest: %2; is this motion for another skeleton?")
                 .arg(m_asfName, absent.join(", ")));
    }
}

int AmcParser::boneNamed(std::string_view name)
{
    if (const auto found = m_spellings.find(name); found != m_spellings.end())
        return found->second;
    const int bone = m_skeleton.indexOf(toString(name));
    if (bone >= 0)
        m_spellings.emplace(name, bone);
    return bone;
}

QString AmcParser::firstMissing() const
{
    const auto missing =
        std::ranges::find_if(m_lastFrames, [&](int last) { return last >= 0 && last < m_motion.frameCount; });
    return m_skeleton.bones[missing - m_lastFrames.begin()].name;
}

void AmcParser::warnOnce(Once kind, int line, const QString &cause)
{
    if (std::ranges::count(m_warned, kind) > 0)
        return;
    m_warned.push_back(kind);
    warn(line, cause);
}

} // namespace

Result<Motion> parseAmc(const Source &source, const Skeleton &skeleton, const QString &asfName, Progress &progress)
{
    return catching<Motion>([&](Warnings &warnings) {
        const QByteArray text = decodeText(source, warnings, skeleton.codePage).utf8;
        return AmcParser(viewOf(text), skeleton, asfName, warnings).parse(progress);
    });
}

} // namespace marey::io::acclaim
