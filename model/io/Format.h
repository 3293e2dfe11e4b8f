#pragma once

#include "model/base/Progress.h"
#include "model/base/UpAxis.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <QByteArray>
#include <QIODevice>

#include <functional>
#include <optional>

namespace marey::io {

namespace acclaim {
class SkeletonFinder;
}

/// The metres per unit that a capture may have.
inline constexpr Interval validUnit{1e-9, 1e9};

/// What a capture's file does not say, or says wrongly. Whatever is unset is found or guessed by the reader.
struct ReadOptions {
    /// The path of an AMC's ASF.
    QString skeleton;
    /// Metres per unit of the input.
    std::optional<double> unit;
    std::optional<UpAxis> up;
    /// The rate that the input was recorded at.
    std::optional<double> sourceFps;
    /// Of the input's text, by any name that ICU knows. A byte-order mark overrules it.
    QString encoding;
    /// A job with many files lends one, so that their folder is listed only once. May be null.
    acclaim::SkeletonFinder *skeletons = nullptr;
};

struct WriteOptions {
    /// Whether an AMC's skeleton may replace a different ASF of the same name, if no other AMC gets that one.
    bool replacesSkeleton = false;
    /// As in ReadOptions.
    acclaim::SkeletonFinder *skeletons = nullptr;
};

/// A model, or the bytes of a sound's file.
using Asset = std::variant<assets::ModelPtr, Shared<QByteArray>>;

/// Stores an asset beside a scene's file, a model as a .glb, and gives the name of that.
using AssetFiles = std::function<Result<QString>(const Asset &)>;

/// A file's contents. The path names it in messages, and tells a reader where to look for its companions.
struct Source {
    QString path;
    QByteArray bytes;
    /// Empty unless the user has named it.
    QString encoding;
};

/// Fails for a name that was not UTF-8, since Qt has lost its bytes and would reach another file.
Result<> checkName(const QString &path);

/// Fails if the file cannot be read or holds nothing.
Result<Source> loadSource(const QString &path, const QString &encoding = {});

/// A file format: a stateless reader and writer.
struct Format {
    /// "Marey scene".
    QString name;
    /// In lower case, without the dot.
    QStringList extensions;
    /// Null if the format cannot be read.
    std::function<Result<scene::Scene>(Source &&, const scene::Catalog &, const ReadOptions &, Progress &)> read;
    /// Null if the format cannot be written.
    Result<> (*write)(const scene::Scene &, const scene::Catalog &, QIODevice &, Progress &) = nullptr;
    /// In place of `write`, for a format that puts a second file beside the one at the path.
    Result<> (*writeFiles)(const scene::Scene &, const scene::Catalog &, const QString &path, const WriteOptions &,
                           Progress &) = nullptr;
    /// Whether it holds all that a scene can, so that Save may write back to the file that was opened.
    bool isNative = false;
    /// Whether it holds any number of motions for one character.
    bool holdsClips = false;

    bool canRead() const { return read != nullptr; }
    bool canWrite() const { return write != nullptr || writeFiles != nullptr; }
};

} // namespace marey::io
