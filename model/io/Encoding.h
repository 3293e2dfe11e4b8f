#pragma once

#include "model/io/Format.h"

/// From a file's bytes to text. uchardet tells the encoding, and Qt converts it.
namespace marey::io {

struct DecodedText {
    /// With LF line ends and no byte-order mark.
    QByteArray utf8;
    /// That of the source, unless it was Unicode.
    QString codePage;
};

/// Whether ReadOptions::encoding may be this.
bool isKnownEncoding(const QString &name);

/// Notes any encoding but UTF-8, and warns of stray bytes, which become U+FFFD. Throws a Failure, with the line, if the
/// encoding cannot be told or is plainly wrong. `codePage` is that of a file that this one belongs with, and spares a
/// guess.
DecodedText decodeText(Source source, Warnings &warnings, const QString &codePage = {});

} // namespace marey::io
