#include "model/io/Failure.h"
#include "model/io/Numbers.h"
#include "model/io/Text.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/bvh/FromScene.h"
#include "model/io/bvh/Rate.h"

namespace marey::io::bvh {

using namespace scene;

namespace {

QByteArray offsetLine(const Vec3 &offset, int decimals)
{
    QByteArray line = "OFFSET";
    for (const double number : offset)
        appendFixed(line += ' ', number, decimals);
    return line;
}

QByteArray channelsLine(const std::vector<Channel> &channels)
{
    constexpr std::array kinds{"position", "rotation", "scale"};
    QByteArray line = "CHANNELS " + QByteArray::number(std::ssize(channels));
    for (const Channel &channel : channels)
        line.append(' ').append("XYZ"[channel.axis]).append(kinds[channel.kind]);
    return line;
}

QByteArray hierarchyText(const std::vector<Joint> &joints, int decimals)
{
    QByteArray text = "HIERARCHY\n";
    std::vector<int> open;
    const auto add = [&](const QByteArray &line) { text.append(std::ssize(open), '\t').append(line).append('\n'); };
    const auto closeDownTo = [&](int parent) {
        while (!open.empty() && open.back() != parent) {
            if (const std::optional<Vec3> &endSite = joints[open.back()].endSite) {
                add("End Site");
                add("{");
                add('\t' + offsetLine(*endSite, decimals));
                add("}");
            }
            open.pop_back();
            add("}");
        }
    };
    for (int index = 0; index < std::ssize(joints); ++index) {
        const Joint &joint = joints[index];
        closeDownTo(joint.parent);
        add((open.empty() ? "ROOT " : "JOINT ") + joint.name.toUtf8());
        add("{");
        open.push_back(index);
        add(offsetLine(joint.offset, decimals));
        add(channelsLine(joint.channels.value_or(std::vector<Channel>())));
    }
    closeDownTo(Joint::noParent);
    return text;
}

/// With enough digits to read back as this rate, and to keep time over hours in a reader that does not round it.
QByteArray frameTimeText(double fps)
{
    QByteArray text;
    for (int decimals = 10; decimals <= 20; ++decimals) {
        text = QByteArray::number(1 / fps, 'f', decimals);
        if (rateOf(viewOf(text)) == fps)
            break;
    }
    return text;
}

} // namespace

Result<> write(const Scene &scene, const Catalog &catalog, QIODevice &device, Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        const auto [take, decimals] = fromScene(scene, catalog, warnings, progress);
        const Motion &motion = take.motion;
        QByteArray text = hierarchyText(take.joints, decimals);
        text += "MOTION\nFrames: " + QByteArray::number(motion.frameCount) + "\nFrame Time: ";
        text += frameTimeText(motion.fps) + '\n';
        for (int frame = 0; frame < motion.frameCount; ++frame) {
            for (int column = 0; column < motion.columnCount; ++column)
                appendFixed(column > 0 ? text += ' ' : text, motion.columns[column][frame], decimals);
            text += '\n';
            if (!progress.report(0.5 + 0.5 * frame / motion.frameCount))
                throw Failure(cancelled());
            if (const Result<> written = flush(text, device); !written)
                throw Failure(written.error());
        }
        return std::monostate();
    });
}

} // namespace marey::io::bvh
