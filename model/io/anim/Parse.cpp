#include "model/io/anim/Parse.h"

#include "model/io/Text.h"
#include "model/io/anim/Size.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace marey::io::anim {

using namespace scene;

namespace {

int lineAt(std::string_view text, std::size_t offset)
{
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

/// Empty if the text is not from a program that we know.
QString otherProgram(const QByteArray &text)
{
    const QString start = QString::fromUtf8(text.left(4096));
    if (start.contains(QRegularExpression(R"(^\s*animVersion\s)", QRegularExpression::MultilineOption)))
        return "Maya";
    if (start.startsWith("%YAML") || start.contains("tag:unity3d.com") || start.contains("\nAnimationClip:"))
        return "Unity";
    return {};
}

QString hintFor(std::string_view text, std::size_t offset)
{
    const QString near = toString(text.substr(offset < 24 ? 0 : offset - 24, 48));
    const auto has = [&](const char *pattern) { return near.contains(QRegularExpression(pattern)); };
    if (has(R"([\[:,]\s*-?(?i)(nan|inf))"))
        return "; every number must be finite";
    if (has(R"(,\s*[\]}])"))
        return "; no comma may follow the last item";
    if (has(R"((^|\s)(//|/\*|#))"))
        return "; JSON has no comments";
    if (has("<<<<|====|>>>>"))
        return "; a merge conflict is unresolved";
    return {};
}

Diagnostic syntaxError(const QByteArray &bytes, const QJsonParseError &error)
{
    if (const QString program = otherProgram(bytes); !program.isEmpty())
        return {QString("this is a %1 .anim file, not a Marey scene; only the extension is the same").arg(program)};
    const std::string_view text = viewOf(bytes);
    // Qt's offset is often just past the fault, which may be on the next line.
    std::size_t offset = std::clamp<std::size_t>(error.offset, 1, std::max<std::size_t>(text.size(), 1)) - 1;
    while (offset > 0 && (text[offset] == '\n' || isBlank(text[offset])))
        --offset;
    const std::size_t lineStart = text.rfind('\n', offset) + 1;
    std::string_view near = text.substr(std::max(lineStart, offset < 15 ? 0 : offset - 15), 30);
    near = near.substr(0, near.find('\n'));
    return {.cause =
                QString("not valid JSON (%1) near %2%3").arg(error.errorString(), quoted(near), hintFor(text, offset)),
            .line = lineAt(text, offset)};
}

/// Qt keeps the last of two members with one name, which would lose the other without a word. It has accepted
/// `text`, which a stricter parser might not: people type `.5` and `C:\takes`.
Result<> refuseRepeatedMembers(std::string_view text)
{
    std::vector<std::set<std::string_view>> open;
    std::string_view lastString;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') {
            const std::size_t start = ++at;
            while (at < text.size() && text[at] != '"')
                at += text[at] == '\\' ? 2 : 1;
            lastString = text.substr(start, at - start);
        } else if (text[at] == '{') {
            open.emplace_back();
        } else if (text[at] == '}' && !open.empty()) {
            open.pop_back();
        } else if (text[at] == ':' && !open.empty() && !open.back().insert(lastString).second) {
            return Diagnostic{.cause = quoted(lastString) + " is given twice in one object", .line = lineAt(text, at)};
        }
    }
    return {};
}

} // namespace

Result<QJsonObject> parse(const QByteArray &text)
{
    if (text.trimmed().isEmpty())
        return Diagnostic{"the file is empty"};
    if (text.contains('\0'))
        return Diagnostic{"this is not a Marey scene: it holds binary data, not JSON text"};
    if (const Result<> size = checkSize(viewOf(text)); !size)
        return size.error();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        return syntaxError(text, error);
    if (!document.isObject())
        return Diagnostic{.cause = "a Marey scene is a JSON object, not a list", .line = 1};
    if (const Result<> distinct = refuseRepeatedMembers(viewOf(text)); !distinct)
        return distinct.error();
    return document.object();
}

} // namespace marey::io::anim
