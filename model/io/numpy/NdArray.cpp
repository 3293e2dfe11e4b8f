#include "model/io/numpy/NdArray.h"

#include "model/base/SampleLimits.h"
#include "model/io/Failure.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

namespace marey::io::numpy {

namespace {

using Decoder = double (*)(const char *, bool isBigEndian);

template <typename Stored>
double decoded(const char *bytes, bool isBigEndian)
{
    return static_cast<double>(isBigEndian ? qFromBigEndian<Stored>(bytes) : qFromLittleEndian<Stored>(bytes));
}

/// Null for a type that is no plain number.
Decoder decoderOf(const QString &type)
{
    static const QHash<QString, Decoder> all{
        {"f2", decoded<qfloat16>}, {"f4", decoded<float>},   {"f8", decoded<double>},  {"i1", decoded<qint8>},
        {"i2", decoded<qint16>},   {"i4", decoded<qint32>},  {"i8", decoded<qint64>},  {"u1", decoded<quint8>},
        {"u2", decoded<quint16>},  {"u4", decoded<quint32>}, {"u8", decoded<quint64>}, {"b1", decoded<quint8>}};
    return all.value(type);
}

/// Where an item lies when the first index runs fastest.
qsizetype placeInFortran(qsizetype item, const std::vector<qsizetype> &shape)
{
    qsizetype place = 0;
    for (auto size = shape.rbegin(); size != shape.rend(); item /= *size++)
        place = place * *size + item % *size;
    return place;
}

QString textOf(QByteArrayView bytes, bool isBigEndian)
{
    std::u32string letters;
    for (qsizetype at = 0; at < bytes.size() && decoded<quint32>(bytes.data() + at, isBigEndian) != 0; at += 4)
        letters += static_cast<char32_t>(decoded<quint32>(bytes.data() + at, isBigEndian));
    return QString::fromStdU32String(letters);
}

} // namespace

NdArray NdArray::parse(QByteArrayView bytes, const QString &place)
{
    const auto failure = [&](const QString &cause) { return Failure({.cause = cause, .place = place}); };
    if (!bytes.startsWith(npyMagic) || bytes.size() < 12)
        throw failure("this is no NumPy array");
    const qsizetype start = bytes[6] == 1 ? 10 : 12;
    const qsizetype length = start == 10 ? qsizetype{qFromLittleEndian<quint16>(bytes.data() + 8)}
                                         : qFromLittleEndian<quint32>(bytes.data() + 8);
    if (length > bytes.size() - start)
        throw failure("the file is cut short in its header");
    const QString header =
        QString::fromUtf8(bytes.sliced(start, std::min<qsizetype>(length, 4096))).remove(' ').replace('"', '\'');
    bytes = bytes.sliced(start + length);
    static const QRegularExpression typeForm(R"('descr':'([<>|=]?)([A-Za-z])(\d{0,6})')");
    static const QRegularExpression shapeForm(R"('shape':\(((?:\d{1,12}L?,?){0,32}+)\))");
    const QRegularExpressionMatch type = typeForm.match(header);
    const QRegularExpressionMatch sizes = shapeForm.match(header);
    const Decoder decoder = decoderOf(type.captured(2) + type.captured(3));
    NdArray made{.isPickled = type.captured(2) == u"O"};
    if (!sizes.hasMatch() || !(decoder || made.isPickled || type.captured(2) == u"U"))
        throw failure("its header describes no array of plain numbers");
    double items = 1;
    for (const QString &size : sizes.captured(1).remove('L').split(',', Qt::SkipEmptyParts))
        items *= static_cast<double>(made.shape.emplace_back(size.toLongLong()));
    if (made.isPickled)
        return made;
    if (!(items <= maxSamples))
        throw failure(tooMany(maxSamples, "samples"));
    const auto count = static_cast<qsizetype>(items);
    const qsizetype width = std::max(type.captured(3).toInt() * (decoder ? 1 : 4), 1);
    if (count * width > bytes.size())
        throw failure(QString("the file is cut short: the shape %1 needs %2 bytes, and it has %3")
                          .arg(made.shapeText())
                          .arg(count * width)
                          .arg(bytes.size()));

    const bool isBigEndian = type.captured(1) == u">";
    const bool isFortran = header.contains(u"'fortran_order':True");
    made.numbers.reserve(decoder ? count : 0);
    for (qsizetype item = 0; item < count; ++item) {
        const char *own = bytes.data() + width * (isFortran ? placeInFortran(item, made.shape) : item);
        if (decoder)
            made.numbers.push_back(decoder(own, isBigEndian));
        else
            made.texts << textOf({own, width / 4 * 4}, isBigEndian);
    }
    return made;
}

QString NdArray::shapeText() const
{
    QStringList sizes;
    for (const qsizetype size : shape)
        sizes << QString::number(size);
    return '(' + sizes.join(", ") + (shape.size() == 1 ? ",)" : ")");
}

QByteArray npyOf(const char *type, const std::vector<qsizetype> &shape, std::span<const std::byte> items)
{
    QByteArray header = QString("{'descr': '%1', 'fortran_order': False, 'shape': %2, }")
                            .arg(type, NdArray{shape}.shapeText())
                            .toUtf8();
    // The items start at a multiple of 64 bytes.
    header.append(63 - (header.size() + 10) % 64, ' ').append('\n');
    return npyMagic.toByteArray()
        .append('\1')
        .append('\0')
        .append(static_cast<char>(header.size()))
        .append('\0')
        .append(header)
        .append(QByteArrayView(items.data(), std::ssize(items)));
}

QByteArray npyOf(const QStringList &texts)
{
    std::size_t longest = 1;
    for (const QString &text : texts)
        longest = std::max(longest, text.toStdU32String().size());
    std::u32string letters;
    for (const QString &text : texts) {
        const std::u32string own = text.toStdU32String();
        letters.append(own).append(longest - own.size(), 0);
    }
    return npyOf(("<U" + std::to_string(longest)).c_str(), {texts.size()}, std::as_bytes(std::span(letters)));
}

} // namespace marey::io::numpy
