#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/fbx/container/Record.h"

#include <QtEndian>

namespace marey::io::fbx {

namespace {

class BinaryParser
{
public:
    explicit BinaryParser(std::string_view bytes) : m_bytes(bytes), m_end(bytes.size()) {}

    File parse()
    {
        if (take(binaryMagic.size()) != binaryMagic)
            fail("the file is corrupt, as if it had been copied or saved as text");
        m_isBigEndian = read<quint8>() != 0;
        File file{.version = read<qint32>()};
        requireVersion(file.version);
        m_isWide = file.version >= 7500;
        while (addRecord(file.top, 0)) {
        }
        return file;
    }

private:
    [[noreturn]] void fail(const QString &cause) const { Record{.offset = m_at}.fail(cause); }

    std::string_view take(std::size_t count)
    {
        if (count > m_end - m_at)
            fail(m_end == m_bytes.size() ? "the file is cut short"
                                         : "the file is corrupt: a value runs past its record");
        return m_bytes.substr(std::exchange(m_at, m_at + count), count);
    }

    template <typename T>
    T read()
    {
        const std::string_view bytes = take(sizeof(T));
        return m_isBigEndian ? qFromBigEndian<T>(bytes.begin()) : qFromLittleEndian<T>(bytes.begin());
    }

    std::size_t readSize() { return m_isWide ? read<quint64>() : read<quint32>(); }

    Array readArray(char type)
    {
        constexpr std::size_t bestDeflation = 1032;
        const auto count = read<quint32>();
        const auto encoding = read<quint32>();
        const std::string_view bytes = take(read<quint32>());
        const std::size_t size = std::size_t{count} * Array::widthOf(type);
        if (encoding > 1 || (encoding == 0 ? size != bytes.size() : size > bestDeflation * bytes.size()))
            fail(QString("the file is corrupt: %1 bytes cannot hold %2 numbers").arg(bytes.size()).arg(count));
        m_numbers += count;
        if (m_numbers > maxModelNumbers)
            fail(tooMany(maxModelNumbers, "numbers in meshes and clips"));
        return {bytes, encoding == 0 ? Array::Form::Plain : Array::Form::Deflated, type, m_isBigEndian, count};
    }

    Record::Value readValue()
    {
        const char type = take(1)[0];
        switch (type) {
        case 'B':
        case 'C':
        case 'Z':
            return std::int64_t{read<quint8>()};
        case 'Y':
            return std::int64_t{read<qint16>()};
        case 'I':
            return std::int64_t{read<qint32>()};
        case 'L':
            return std::int64_t{read<qint64>()};
        case 'F':
            return double{read<float>()};
        case 'D':
            return read<double>();
        case 'R':
        case 'S':
            return take(read<quint32>());
        default:
            if (Array::widthOf(type) == 0)
                fail("the file is corrupt: a value is of no type that FBX has");
            return readArray(type);
        }
    }

    /// False at the empty record that ends a list.
    bool addRecord(Record &parent, int depth)
    {
        const std::size_t start = m_at;
        const std::size_t end = readSize();
        const std::size_t count = readSize();
        const std::size_t length = readSize();
        const std::string_view name = take(read<quint8>());
        if (end == 0)
            return false;
        Record &record = parent.children.emplace_back(Record{.name = name, .offset = start});
        if (end > m_bytes.size() && depth == 0)
            record.fail(QString("the file is cut short: it has %1 bytes, and this goes on to byte %2")
                            .arg(m_bytes.size())
                            .arg(end));
        if (end > m_end || end < m_at || length > end - m_at || count > length)
            record.fail("the file is corrupt: this record does not fit in its place");
        m_values += 1 + static_cast<qint64>(count);
        if (depth > maxNesting || m_values > maxRecordValues)
            record.fail(depth > maxNesting ? tooMany(maxNesting, "levels of records")
                                           : tooMany(maxRecordValues, "records and values"));

        const std::size_t outer = std::exchange(m_end, m_at + length);
        record.values.reserve(count);
        while (record.values.size() < count)
            record.values.push_back(readValue());
        m_at = std::exchange(m_end, end);
        while (m_at < end && addRecord(record, depth + 1)) {
        }
        m_at = std::exchange(m_end, outer);
        return true;
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    /// Of what is being read.
    std::size_t m_end;
    bool m_isBigEndian = false;
    bool m_isWide = false;
    qint64 m_numbers = 0;
    qint64 m_values = 0;
};

} // namespace

File parseBinary(std::string_view bytes)
{
    return BinaryParser(bytes).parse();
}

} // namespace marey::io::fbx
