#include "model/io/Failure.h"
#include "model/io/Files.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/acclaim/Acclaim.h"
#include "model/io/acclaim/Convert.h"
#include "model/io/acclaim/FromScene.h"
#include "model/io/acclaim/SkeletonFinder.h"

#include <QFileInfo>

#include <algorithm>
#include <span>

namespace marey::io::acclaim {

using namespace kinematics;
using namespace scene;

namespace {

/// Enough that captured samples keep their digits.
constexpr int decimals = 10;

QByteArray numbersText(std::span<const double> numbers)
{
    QByteArray text;
    for (const double number : numbers)
        appendFixed(text += ' ', number, decimals);
    return text;
}

QByteArray limitText(double limit)
{
    return std::isinf(limit) ? QByteArray(limit < 0 ? " -inf" : " inf") : numbersText({&limit, 1});
}

QByteArray dofsText(const Bone &bone)
{
    QByteArray text;
    for (const Dof &dof : bone.dofs)
        text += ' ' + dof.name().toUtf8();
    return text;
}

QByteArray boneText(const Bone &bone, int id)
{
    QByteArray text = "  begin\n    id " + QByteArray::number(id) + "\n    name " + bone.name.toUtf8();
    text += "\n    direction" + numbersText(bone.direction) + "\n    length" + numbersText(std::array{bone.length});
    text += "\n    axis" + numbersText(bone.axis) + ' ' + bone.axisOrder.toUpper().toUtf8() + '\n';
    if (!bone.dofs.empty())
        text += "    dof" + dofsText(bone) + '\n';
    if (std::ranges::any_of(bone.dofs, [](const Dof &dof) { return dof.limits.has_value(); })) {
        for (const Dof &dof : bone.dofs) {
            const Interval limits = dof.limits.value_or(Interval());
            text += &dof == bone.dofs.data() ? "    limits (" : "           (";
            text += (limitText(limits.min) + limitText(limits.max)).mid(1) + ")\n";
        }
    }
    return text + "  end\n";
}

QByteArray asfText(const Skeleton &skeleton)
{
    const Bone &root = skeleton.bones[0];
    QByteArray text = ":version 1.10\n:name Marey\n:units\n  mass 1.0\n  length ";
    text += QByteArray::number(skeleton.lengthUnit, 'g', 12) + "\n  angle deg\n:documentation\n  Written by Marey\n";
    text += ":root\n  order" + dofsText(root).toUpper() + "\n  axis " + root.axisOrder.toUpper().toUtf8();
    text += "\n  position" + numbersText(skeleton.rootPosition) + "\n  orientation" + numbersText(root.axis);
    text += "\n:bonedata\n";
    for (int id = 1; id < std::ssize(skeleton.bones); ++id)
        text += boneText(skeleton.bones[id], id);
    text += ":hierarchy\n  begin\n";
    for (const Bone &bone : skeleton.bones) {
        if (bone.children.empty())
            continue;
        text += "    " + bone.name.toUtf8();
        for (const int child : bone.children)
            text += ' ' + skeleton.bones[child].name.toUtf8();
        text += '\n';
    }
    return text + "  end\n";
}

Result<> writeAmc(const Pair &pair, QIODevice &device, Progress &progress)
{
    QByteArray text = "# Written by Marey\n";
    // The rate comes first, since many readers take :DEGREES for the end of the header.
    if (pair.motion.fps) {
        appendNumber(text += ":SAMPLES-PER-SECOND ", *pair.motion.fps);
        text += '\n';
    }
    text += ":FULLY-SPECIFIED\n:DEGREES\n";
    for (int frame = 0; frame < pair.motion.frameCount; ++frame) {
        text += QByteArray::number(frame + 1) + '\n';
        for (std::size_t bone = 0; bone < pair.skeleton.bones.size(); ++bone) {
            if (pair.motion.columns[bone].empty())
                continue;
            text += pair.skeleton.bones[bone].name.toUtf8();
            for (const std::vector<double> &column : pair.motion.columns[bone])
                appendFixed(text += ' ', column[frame], decimals);
            text += '\n';
        }
        if (!progress.report(0.5 + 0.5 * frame / pair.motion.frameCount))
            return cancelled();
        if (Result<> written = flush(text, device); !written)
            return written;
    }
    return {};
}

/// Whether any motion plays alike on both, however their files are laid out.
bool isSameSkeleton(const Skeleton &ours, const Skeleton &theirs)
{
    constexpr double close = 1e-7;
    const auto tipOf = [](const Bone &bone) {
        return Vector3(toVector(bone.direction).stableNormalized() * bone.length);
    };
    const auto hasTwin = [&](const Bone &bone) {
        const int index = theirs.indexOf(bone.name);
        if (index < 0)
            return false;
        const Bone &twin = theirs.bones[index];
        const auto isChild = [&](int child) {
            return std::ranges::count(twin.children, theirs.indexOf(ours.bones[child].name)) > 0;
        };
        return dofsText(bone) == dofsText(twin) && std::ranges::all_of(bone.children, isChild) &&
               (tipOf(bone) - tipOf(twin)).norm() <= close * (1 + bone.length) &&
               axisFrame(bone, ours.radians).angularDistance(axisFrame(twin, theirs.radians)) <= close;
    };
    return ours.bones.size() == theirs.bones.size() && std::abs(ours.lengthUnit / theirs.lengthUnit - 1) <= close &&
           channelOrder(ours.bones[0], true) == channelOrder(theirs.bones[0], true) &&
           (toVector(ours.rootPosition) - toVector(theirs.rootPosition)).norm() <= close &&
           std::ranges::all_of(ours.bones, hasTwin);
}

/// An ASF to write.
struct SkeletonFile {
    QString path;
    QByteArray text;
    /// What it replaces, if anything.
    std::optional<QByteArray> oldText;
};

/// Empty if this skeleton is there already. Throws a Failure if writing it would harm another file.
std::optional<SkeletonFile> skeletonFileFor(const Skeleton &skeleton, const QString &amcPath,
                                            const WriteOptions &options)
{
    SkeletonFinder own;
    const Neighbours neighbours = (options.skeletons ? *options.skeletons : own).neighboursOf(amcPath);
    SkeletonFile file{ownSkeletonPath(amcPath)};
    for (const QString &path : neighbours.namesakes) {
        const QFileInfo info(path);
        const Result<Source> source = info.isFile() ? loadSource(path) : Diagnostic();
        const Result<Skeleton> there = source ? parseAsf(*source) : source.error();
        if (there && isSameSkeleton(skeleton, *there))
            continue;
        // What a link leads to may serve motions in another folder.
        const bool isOurs = source && neighbours.sharer.isEmpty() && neighbours.namesakes == QStringList{file.path} &&
                            !info.isSymLink();
        if (!isOurs || !options.replacesSkeleton) {
            const QString need = neighbours.sharer.isEmpty() ? "other motions may need" : neighbours.sharer + " needs";
            failAt(0, QString("%1 is a different skeleton, which %2, so nothing is written; choose another name, or "
                              "move that file away")
                          .arg(info.fileName(), need));
        }
        file.oldText = source->bytes;
    }
    if (!neighbours.namesakes.isEmpty() && !file.oldText)
        return std::nullopt;
    if (!neighbours.twin.isEmpty()) {
        failAt(0, QString("%1 has the same name but for letter case, and would get this motion's skeleton, so nothing "
                          "is written; choose another name")
                      .arg(neighbours.twin));
    }
    file.text = (neighbours.mustReserve ? reservedMark.toByteArray() + '\n' : QByteArray()) + asfText(skeleton);
    return file;
}

/// A motion that is written through a link has two names, and must find its skeleton by either.
std::vector<SkeletonFile> skeletonFilesFor(const Skeleton &skeleton, const QString &amcPath,
                                           const WriteOptions &options)
{
    QStringList names{amcPath};
    if (const QFileInfo link(amcPath); link.isSymLink()) {
        const QString target = link.exists() ? link.canonicalFilePath() : link.symLinkTarget();
        if (target.endsWith(".amc", Qt::CaseInsensitive))
            names << target;
    }
    std::vector<SkeletonFile> files;
    for (const QString &name : std::as_const(names)) {
        if (std::optional<SkeletonFile> file = skeletonFileFor(skeleton, name, options))
            files.push_back(std::move(*file));
    }
    return files;
}

Result<> writeAsf(const QString &path, const QByteArray &text)
{
    return writeAtomically(path, [&](QIODevice &file) { return writeAll(viewOf(text), file); });
}

} // namespace

Result<> writePair(const Scene &scene, const Catalog &catalog, const QString &amcPath, const WriteOptions &options,
                   Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        const Pair pair = fromScene(scene, catalog, warnings, progress);
        const std::vector<SkeletonFile> asfs = skeletonFilesFor(pair.skeleton, amcPath, options);
        std::size_t landed = 0;
        // A skeleton lands once the motion is whole, and just before it does.
        const Result<> written = writeAtomically(amcPath, [&](QIODevice &amcFile) {
            Result<> result = writeAmc(pair, amcFile, progress);
            while (result && landed < asfs.size()) {
                result = writeAsf(asfs[landed].path, asfs[landed].text);
                landed += result ? 1 : 0;
            }
            return result;
        });
        if (written)
            return std::monostate();
        for (const SkeletonFile &asf : std::span(asfs).first(landed)) {
            if (!asf.oldText)
                QFile::remove(asf.path);
            else if (const Result<> restored = writeAsf(asf.path, *asf.oldText); !restored)
                warnings.push_back(restored.error());
        }
        throw Failure(written.error());
    });
}

} // namespace marey::io::acclaim
