#include "model/io/fbx/container/Element.h"

#include "model/io/Failure.h"
#include "model/io/fbx/container/Record.h"

#include <QtEndian>

namespace marey::io::fbx {

namespace {

static_assert(std::endian::native == std::endian::little, "FBX's numbers are copied as they lie in memory");

/// Of a record with no name: three sizes and the name's length.
constexpr int headerSize = 13;

template <typename T>
void put(QByteArray &bytes, T number)
{
    bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
}

quint32 sizeIn32Bits(qsizetype size)
{
    if (size > std::numeric_limits<qint32>::max())
        throw Failure({"this is more than the 2 GB that FBX 7.4 holds"});
    return static_cast<quint32>(size);
}

} // namespace

QByteArray &Element::start(char type)
{
    ++m_count;
    return m_values.append(type);
}

void Element::append(bool value)
{
    put(start('C'), value);
}

void Element::append(int value)
{
    put(start('I'), value);
}

void Element::append(qint64 value)
{
    put(start('L'), value);
}

void Element::append(double value)
{
    put(start('D'), value);
}

void Element::appendBytes(char type, QByteArrayView bytes)
{
    put(start(type), sizeIn32Bits(bytes.size()));
    m_values.append(bytes);
}

void Element::appendArray(char type, std::span<const std::byte> bytes, std::size_t count)
{
    const QByteArrayView plain(bytes.data(), sizeIn32Bits(std::ssize(bytes)));
    // Qt puts the size before zlib's stream.
    const QByteArray deflated = plain.size() > 128 ? qCompress(plain.toByteArray(), 3).sliced(4) : QByteArray();
    const QByteArrayView stored = deflated.isEmpty() ? plain : QByteArrayView(deflated);
    put(start(type), static_cast<quint32>(count));
    put(m_values, deflated.isEmpty() ? 0 : 1);
    put(m_values, sizeIn32Bits(stored.size()));
    m_values.append(stored);
}

void Element::writeChildren(QByteArray &file) const
{
    for (const Element &child : m_children) {
        const qsizetype first = file.size();
        for (const qsizetype size : {qsizetype{0}, qsizetype{child.m_count}, child.m_values.size()})
            put(file, sizeIn32Bits(size));
        file.append(static_cast<char>(child.m_name.size())).append(child.m_name).append(child.m_values);
        // Autodesk's reader wants a list in these, however empty.
        if (!child.m_children.empty() || child.m_count == 0 || child.m_name == "AnimationLayer")
            child.writeChildren(file);
        qToLittleEndian(sizeIn32Bits(file.size()), file.data() + first);
    }
    file.append(headerSize, '\0');
}

QByteArray Element::toFile() const
{
    QByteArray file(binaryMagic.data(), binaryMagic.size());
    put(file.append('\0'), writtenVersion);
    // Autodesk's reader checks the id and the footer against the time, by a rule that is not published. These agree.
    Element whole;
    whole.m_children.push_back(m_children.front());
    whole.add("FileId", Raw{QByteArray::fromHex("28b32aebb624ccc2bfc8b02aa92bfcf1")});
    whole.add("CreationTime", "1970-01-01 10:00:00:000");
    whole.m_children.insert(whole.m_children.end(), std::next(m_children.begin()), m_children.end());
    whole.writeChildren(file);
    file.append(QByteArray::fromHex("fabcab09d0c8d466b176fb831cf7267e")).append(4, '\0');
    file.append(16 - file.size() % 16, '\0');
    put(file, writtenVersion);
    return file.append(120, '\0').append(QByteArray::fromHex("f85a8c6adef5d97eece90ce3758f290b"));
}

} // namespace marey::io::fbx
