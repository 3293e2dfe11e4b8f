#include "model/io/Failure.h"
#include "model/io/Files.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/acclaim/Acclaim.h"
#include "model/io/acclaim/Convert.h"
#include "model/io/acclaim/FromScene.h"

#include <QDir>

#include <algorithm>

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

/// Whether this skeleton is there already, under this name in any letter case. Throws a Failure if another is.
bool isInPlace(const Skeleton &skeleton, const QFileInfo &asf)
{
    bool found = false;
    for (const QString &name : asf.dir().entryList({"*.asf"}, QDir::AllEntries | QDir::Hidden | QDir::System)) {
        if (name.compare(asf.fileName(), Qt::CaseInsensitive) != 0)
            continue;
        const QString path = asf.dir().filePath(name);
        const Result<Source> source = QFileInfo(path).isFile() ? loadSource(path) : Diagnostic();
        const Result<Skeleton> there = source ? parseAsf(source->bytes) : source.error();
        if (!there || !isSameSkeleton(skeleton, *there)) {
            failAt(0, QString("%1 is a different skeleton, which other motions may need, so nothing is written; choose "
                              "another name, or move that file away")
                          .arg(name));
        }
        found = true;
    }
    return found;
}

} // namespace

Result<> writePair(const Scene &scene, const Catalog &catalog, const QString &amcPath, Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        const Pair pair = fromScene(scene, catalog, warnings, progress);
        const QFileInfo amc(amcPath);
        const QString asfPath = amc.dir().filePath(amc.completeBaseName() + ".asf");
        const bool needsAsf = !isInPlace(pair.skeleton, QFileInfo(asfPath));
        bool madeAsf = false;
        // The skeleton lands once the motion is whole, and just before it does.
        const Result<> written = writeAtomically(amcPath, [&](QIODevice &amcFile) {
            Result<> result = writeAmc(pair, amcFile, progress);
            if (!result || !needsAsf)
                return result;
            QByteArray text = asfText(pair.skeleton);
            result = writeAtomically(asfPath, [&](QIODevice &asfFile) { return flush(text, asfFile); });
            madeAsf = static_cast<bool>(result);
            return result;
        });
        if (written)
            return std::monostate();
        if (madeAsf)
            QFile::remove(asfPath);
        throw Failure(written.error());
    });
}

} // namespace marey::io::acclaim
