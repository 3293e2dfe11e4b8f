#include "model/io/gltf/Container.h"

#include "model/io/Companion.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/Text.h"
#include "model/io/anim/Size.h"
#include "model/io/gltf/Compression.h"
#include "model/io/gltf/ImageHeader.h"
#include "model/io/gltf/Links.h"

#include <QJsonDocument>
#include <QStringDecoder>
#include <QUrl>
#include <QtEndian>

namespace marey::io::gltf {

namespace {

constexpr qsizetype glbHeaderSize = 12;
constexpr qsizetype chunkHeaderSize = 8;
constexpr QByteArrayView jsonChunk("JSON");
constexpr QByteArrayView binaryChunk("BIN\0", 4);

struct Chunks {
    QByteArrayView json;
    std::optional<QByteArrayView> binary;
};

Chunks chunksOf(QByteArrayView file)
{
    if (!file.startsWith("glTF"))
        return {file};
    const auto numberAt = [&](qsizetype at) { return qsizetype{qFromLittleEndian<quint32>(file.data() + at)}; };
    const auto requireBytes = [&](qsizetype end) {
        if (end > file.size())
            throw Failure({QString("the file is cut short: it has %1 of at least %2 bytes").arg(file.size()).arg(end)});
    };
    requireBytes(glbHeaderSize + chunkHeaderSize);
    if (numberAt(4) != 2)
        throw Failure({QString("this is version %1 of GLB, and Marey reads version 2").arg(numberAt(4))});
    Chunks chunks;
    for (qsizetype at = glbHeaderSize; at + chunkHeaderSize <= std::min(file.size(), numberAt(8)) && !chunks.binary;
         at += chunkHeaderSize + numberAt(at)) {
        requireBytes(at + chunkHeaderSize + numberAt(at));
        const QByteArrayView contents = file.sliced(at + chunkHeaderSize, numberAt(at));
        if (file.sliced(at + 4, 4) == jsonChunk)
            chunks.json = contents;
        else if (file.sliced(at + 4, 4) == binaryChunk)
            chunks.binary = contents;
    }
    return chunks;
}

QJsonObject parseJson(QByteArrayView bytes)
{
    if (const Result<> size = anim::checkSize({bytes.data(), bytes.data() + bytes.size()}); !size)
        throw Failure(size.error());
    // Some exporters pad with zeros, and some leave bytes in names that are not UTF-8.
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QByteArray text = QString(decoder(bytes)).remove(QChar(0)).toUtf8();
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        failAt(1 + static_cast<int>(text.left(error.offset).count('\n')),
               "this is not glTF: its JSON is not valid (" + error.errorString() + ')');
    const QString version = json["asset"]["version"].toVariant().toString();
    if (version.section('.', 0, 0) != u"2")
        throw Failure({.cause = version.isEmpty()
                                    ? "is missing, so this is not glTF"
                                    : "is " + quoted(viewOf(version.toUtf8())) + ", and Marey reads glTF 2",
                       .place = "asset.version"});
    return json.object();
}

Result<QByteArray> contentsOf(const Field &uri, const QString &owner)
{
    const QString text = uri.text();
    if (text.startsWith(u"data:"))
        return QByteArray::fromBase64(QStringView(text).sliced(text.indexOf(',') + 1).toLatin1());
    Result<QByteArray> contents = loadCompanion(owner, QUrl::fromPercentEncoding(text.toUtf8()));
    return contents ? std::move(contents) : uri.message(contents.error().cause);
}

/// The buffers of a file, each loaded when a view first needs it.
class Buffers
{
public:
    Buffers(Document &document, const Chunks &chunks, QString path)
        : m_document(document), m_chunk(chunks.binary), m_path(std::move(path))
    {}

    /// The offset and the length in the document's buffer of what a view, or its compressed form, has.
    std::pair<qsizetype, qsizetype> place(const Field &view)
    {
        const int buffer = m_document.indexIn("buffers", view["buffer"]);
        if (!m_places.contains(buffer))
            m_places[buffer] = load(buffer);
        const auto [start, size] = m_places[buffer];
        const qsizetype offset = view["byteOffset"] ? view["byteOffset"].integer(0, maxGlbBytes) : 0;
        const qsizetype length = view["byteLength"].integer(0, maxGlbBytes);
        if (offset + length > size)
            view.fail(
                QString("ends at byte %1, but buffers[%2] has only %3").arg(offset + length).arg(buffer).arg(size));
        return {start + offset, length};
    }

private:
    std::pair<qsizetype, qsizetype> load(int index)
    {
        const Field buffer = m_document.item("buffers", index);
        if (!buffer["uri"] && (index > 0 || !m_chunk))
            buffer.fail("has no data: it names no file, and is not the binary chunk of a .glb");
        const Result<QByteArray> named = buffer["uri"] ? contentsOf(buffer["uri"], m_path) : QByteArray();
        if (!named)
            throw Failure(named.error());
        const QByteArrayView bytes = buffer["uri"] ? QByteArrayView(*named) : *m_chunk;
        const qsizetype length = buffer["byteLength"].integer(0, maxGlbBytes);
        if (bytes.size() < length)
            buffer.fail(QString("should have %1 bytes, but has only %2").arg(length).arg(bytes.size()));
        return {m_document.append(bytes.first(length)), length};
    }

    Document &m_document;
    std::optional<QByteArrayView> m_chunk;
    QString m_path;
    std::map<int, std::pair<qsizetype, qsizetype>> m_places;
};

void gatherViews(Document &document, Buffers buffers)
{
    for (int index = 0; index < document.count("bufferViews"); ++index) {
        const Field view = document.item("bufferViews", index);
        const Field packed = view["extensions"][meshoptExtension];
        auto [offset, length] = buffers.place(packed ? packed : view);
        QJsonObject &json = document["bufferViews"][index];
        if (packed) {
            const QByteArray expanded = expandMeshopt(packed, QByteArrayView(document.binary).sliced(offset, length));
            offset = document.append(expanded);
            json["byteLength"] = expanded.size();
            setWithin(json, "extensions", meshoptExtension, QJsonValue::Undefined);
        }
        if (view.json()[u"buffer"] != 0 || view.json()[u"byteOffset"].toInteger() != offset) {
            json["buffer"] = 0;
            json["byteOffset"] = offset;
        }
    }
    document["buffers"].clear();
}

void gatherImages(Document &document, const QString &path, Warnings &warnings)
{
    QHash<QString, int> views;
    for (int index = 0; index < document.count("images"); ++index) {
        const Field uri = document.item("images", index)["uri"];
        if (!uri)
            continue;
        if (!views.contains(uri.text())) {
            // What is no image stays where it is, so that no other file can be made to travel with a model.
            const Result<QByteArray> bytes = contentsOf(uri, path);
            if (!bytes || mimeTypeOf(*bytes).isEmpty()) {
                addWarning(warnings,
                           uri.message((bytes ? "this is no PNG, JPEG, WebP or KTX2 image" : bytes.error().cause) +
                                       "; a plain colour stands in"));
                continue;
            }
            views[uri.text()] = document.addView(*bytes);
        }
        QJsonObject &image = document["images"][index];
        image.remove(u"uri");
        image["bufferView"] = views[uri.text()];
        image["mimeType"] = mimeTypeOf(document.bytesOf(document.item("bufferViews", views[uri.text()])));
    }
}

Result<> writeChunk(QByteArrayView type, QByteArrayView contents, char padding, QIODevice &device)
{
    const QByteArray tail(-contents.size() & 3, padding);
    const quint32_le size(static_cast<quint32>(contents.size() + tail.size()));
    for (const QByteArrayView part :
         {QByteArrayView(reinterpret_cast<const char *>(&size), 4), type, contents, QByteArrayView(tail)}) {
        if (Result<> written = writeAll({part.data(), part.data() + part.size()}, device); !written)
            return written;
    }
    return {};
}

} // namespace

Document unpack(const Source &source, Warnings &warnings)
{
    const Chunks chunks = chunksOf(source.bytes);
    Document document = Document::fromJson(parseJson(chunks.json));
    if (document.count("nodes") > maxNodes)
        throw Failure({.cause = tooMany(maxNodes, "nodes"), .place = "nodes"});
    checkLinks(document);
    const bool isCompressed =
        document.extensionsUsed().contains(meshoptExtension) || document.extensionsUsed().contains(dracoExtension);
    const Usage before(isCompressed ? document : Document());
    gatherViews(document, Buffers(document, chunks, source.path));
    gatherImages(document, source.path, warnings);
    if (isCompressed) {
        expandDraco(document);
        removeExtensions(document, {meshoptExtension, dracoExtension});
        prune(document, before);
        repack(document);
    }
    std::erase_if(document.lists, [](const auto &list) { return list.second.empty(); });
    return document;
}

Result<> writeGlb(const assets::Package &package, QIODevice &device)
{
    const QByteArray json = QJsonDocument(Document{package}.toJson()).toJson(QJsonDocument::Compact);
    const auto chunkSize = [](const QByteArray &bytes) {
        return bytes.isEmpty() ? 0 : chunkHeaderSize + (bytes.size() + 3) / 4 * 4;
    };
    const qsizetype size = glbHeaderSize + chunkSize(json) + chunkSize(package.binary);
    if (size > maxGlbBytes)
        return Diagnostic{"this is more than the 2 GB that a .glb holds"};
    QByteArray header("glTF\2\0\0\0    ", glbHeaderSize);
    qToLittleEndian(static_cast<quint32>(size), header.data() + 8);
    Result<> written = flush(header, device);
    if (written)
        written = writeChunk(jsonChunk, json, ' ', device);
    return written && !package.binary.isEmpty() ? writeChunk(binaryChunk, package.binary, '\0', device) : written;
}

Result<> writeJson(const assets::Package &package, QIODevice &device)
{
    if (package.binary.size() / 3 * 4 > maxSceneBytes / 2)
        return Diagnostic{"this is too large for a .gltf; write a .glb"};
    const QString uri = "data:application/octet-stream;base64," + QString::fromLatin1(package.binary.toBase64());
    return writeAll(viewOf(QJsonDocument(Document{package}.toJson(uri)).toJson()), device);
}

} // namespace marey::io::gltf
