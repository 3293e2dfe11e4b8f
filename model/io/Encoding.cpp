#include "model/io/Encoding.h"

#include "model/io/Failure.h"

#include <QSet>
#include <QStringDecoder>

#include <uchardet.h>

#include <algorithm>
#include <memory>

namespace marey::io {

using namespace scene;

namespace {

bool isBeyondAscii(char byte)
{
    return static_cast<unsigned char>(byte) > 0x7F;
}

/// DOS ends a file with Ctrl-Z, and an interrupted copy with zeros.
QByteArray withoutPadding(QByteArray bytes)
{
    while (bytes.endsWith('\x1a') || bytes.endsWith('\0'))
        bytes.chop(1);
    return bytes;
}

QByteArray withPlainLineEnds(QByteArray text)
{
    if (text.contains('\r'))
        text.replace("\r\n", "\n").replace('\r', '\n');
    return text;
}

/// The line on which this start of a text ends.
int lastLineOf(const QByteArray &start)
{
    return 1 + static_cast<int>(withPlainLineEnds(start).count('\n'));
}

/// The first words that are not ASCII, each once. A capture's few names would drown in its keywords and numbers.
QByteArray foreignWords(const QByteArray &bytes)
{
    constexpr qsizetype enough = 1 << 13;
    // No code page uses a byte below '@' as the second of a pair.
    const auto partsWords = [](char byte) { return static_cast<unsigned char>(byte) < '@'; };
    QByteArray words;
    QSet<QByteArrayView> seen;
    for (const char *at = bytes.begin(); at != bytes.end() && words.size() < enough;) {
        const QByteArrayView word(at, std::find_if(at, bytes.end(), partsWords));
        if (std::ranges::any_of(word, isBeyondAscii) && !seen.contains(word)) {
            seen << word;
            words.append(word.first(std::min(word.size(), enough))).append(' ');
        }
        at = std::find_if_not(word.end(), bytes.end(), partsWords);
    }
    return words;
}

/// Empty if uchardet cannot tell.
QString guessCodePage(const QByteArray &words)
{
    // It wants more characters than a few names have before it will name an East Asian encoding.
    const QByteArray sample = words.repeated(8);
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.constData(), sample.size());
    uchardet_data_end(detector.get());
    QString name = uchardet_get_charset(detector.get());
    // A few letters fit several code pages of one script equally well. That of Windows is by far the likeliest.
    static const QHash<QString, QStringList> standsFor{
        {"WINDOWS-1252",
         {"ISO-8859-1", "ISO-8859-2", "ISO-8859-3", "ISO-8859-4", "ISO-8859-9", "ISO-8859-10", "ISO-8859-13",
          "ISO-8859-15", "ISO-8859-16", "IBM852", "MAC-CENTRALEUROPE", "VISCII", "WINDOWS-1257", "WINDOWS-1258"}},
        {"WINDOWS-1251", {"ISO-8859-5", "MAC-CYRILLIC"}},
        {"WINDOWS-949", {"UHC"}}};
    for (const auto &[usual, others] : standsFor.asKeyValueRange()) {
        if (others.contains(name))
            return usual;
    }
    return name;
}

bool namesUtf8(const QString &encoding)
{
    return QStringConverter::encodingForName(encoding.toUtf8().constData()) == QStringConverter::Utf8;
}

struct Conversion {
    QByteArray utf8;
    /// That of the first byte that the encoding does not have, or 0.
    int strayLine = 0;
};

Conversion convertFrom(const QString &encoding, QByteArray bytes)
{
    const bool isUtf8 = namesUtf8(encoding);
    if (isUtf8 && !bytes.startsWith("\xEF\xBB\xBF") && bytes.isValidUtf8())
        return {std::move(bytes)};
    // Shift-JIS would turn it into another control code.
    while (bytes.endsWith('\x1a'))
        bytes.chop(1);
    // With a state, it would hold back a last byte of Latin-1 as the start of a character.
    QStringDecoder decoder(encoding.toUtf8().constData(),
                           isUtf8 ? QStringDecoder::Flag::Stateless : QStringDecoder::Flag::Default);
    QString text = decoder(bytes);
    if (!decoder.hasError())
        return {text.toUtf8()};
    // ICU puts a Ctrl-Z for some of the bytes that it cannot convert.
    text.replace(QChar(0x1A), QChar::ReplacementCharacter);
    return {text.toUtf8(), lastLineOf(text.left(text.indexOf(QChar::ReplacementCharacter)).toUtf8())};
}

/// Whether it reads at least as many characters beyond ASCII as it loses, so that the lost ones are only damage.
bool mostlyReads(const QString &encoding, const QByteArray &words)
{
    const QString text = QString::fromUtf8(convertFrom(encoding, words).utf8);
    return 2 * text.count(QChar::ReplacementCharacter) <=
           std::ranges::count_if(text, [](QChar letter) { return letter.unicode() > 0x7F; });
}

Diagnostic aboutEncoding(const QString &cause, int line)
{
    return {.cause = cause, .line = line, .option = "encoding"};
}

} // namespace

bool isKnownEncoding(const QString &name)
{
    return !name.isEmpty() && QStringDecoder(name.toUtf8().constData()).isValid();
}

DecodedText decodeText(Source source, Warnings &warnings, const QString &codePage)
{
    const QByteArray &bytes = source.bytes;
    // Qt knows UTF-16 by its mark, or by its first character if it is told that, which in all our formats is ASCII.
    const auto first = static_cast<char16_t>(bytes.size() < 2 ? 0 : (bytes[0] | bytes[1]) & 0x7F);
    const std::optional<QStringConverter::Encoding> unicode = QStringConverter::encodingForData(bytes, first);
    const QString stated = unicode ? QString(QStringConverter::nameForEncoding(*unicode)) : source.encoding;
    const QString advice = "name the encoding, or save the file as UTF-8";

    QString encoding = stated.isEmpty() ? QString("UTF-8") : stated;
    Conversion text = convertFrom(encoding, bytes);
    const QByteArray words = text.strayLine > 0 && !unicode ? foreignWords(bytes) : QByteArray();
    // uchardet would give up on UTF-8 at the first stray byte.
    if (!mostlyReads(encoding, words)) {
        if (!stated.isEmpty())
            throw Failure(aboutEncoding(QString("this line is not %1 text").arg(stated), text.strayLine));
        if (withoutPadding(bytes).contains('\0'))
            failAt(0, "this is not a text file: it holds binary data");
        encoding = codePage.isEmpty() ? guessCodePage(words) : codePage;
        if (!isKnownEncoding(encoding) || !mostlyReads(encoding, words))
            throw Failure(
                aboutEncoding("this line is not UTF-8, and its encoding cannot be told; " + advice, text.strayLine));
        text = convertFrom(encoding, bytes);
    }

    const bool isUtf8 = namesUtf8(encoding);
    if (!isUtf8) {
        const QString doubt = stated.isEmpty() ? "; if names look wrong, " + advice : QString();
        warnings.push_back(
            {.cause = "reading the text as " + encoding + doubt, .isNote = true, .option = unicode ? "" : "encoding"});
    }
    if (text.strayLine > 0) {
        warnings.push_back(aboutEncoding(
            QString("this is the first line with bytes that are not %1; they are read as \uFFFD").arg(encoding),
            text.strayLine));
    }
    // With no other owner, a large text is changed in place.
    source.bytes.clear();
    return {withoutPadding(withPlainLineEnds(std::move(text.utf8))), isUtf8 || unicode ? QString() : encoding};
}

} // namespace marey::io
