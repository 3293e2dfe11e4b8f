#pragma once

#include "model/io/gltf/Document.h"

/// The indices by which a glTF's items point to one another. One table of them serves to check a file, to join two, and
/// to drop what is no longer used.
namespace marey::io::gltf {

/// Throws a Failure at the first index that points to nothing.
void checkLinks(const Document &document);

/// Whether the extension's indices are all in the table, so that it survives when items are numbered anew.
bool isPortable(const QString &extension);
/// From every item, and from the lists of those used and required.
void removeExtensions(Document &document, const QStringList &names);

/// By list: the index of a joined document's first item.
using Offsets = std::map<QString, int>;
/// Adds all of `other` but its scenes, and the extensions that are not portable, whose names it adds to `lost`.
Offsets join(Document &document, Document other, QStringList &lost);

/// Which items are pointed to.
struct Usage {
    explicit Usage(const Document &document);

    std::map<QString, std::vector<bool>> byList;
};

/// Drops the items that were used `before` and are not now. Where an extension is not portable, only data is dropped,
/// and only where no item that it may point to would be numbered anew.
void prune(Document &document, const Usage &before);
/// Drops the bytes that no buffer view has.
void repack(Document &document);

} // namespace marey::io::gltf
