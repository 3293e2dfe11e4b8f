#include "tests/model/io/bvh/Captures.h"

#include "model/eval/Frame.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

namespace marey::test {

using namespace kinematics;
using namespace scene;

Result<Scene> readCapture(const QString &path, const io::ReadOptions &options)
{
    Progress progress;
    return io::readScene(path, catalog(), options, progress);
}

Result<> writeCapture(const Scene &scene, const QString &path)
{
    Progress progress;
    return io::writeScene(scene, catalog(), path, progress);
}

Poses posesOf(const Scene &scene)
{
    const eval::CompiledScene compiled(scene, catalog());
    const int tipSlot = catalog().kind("joint").slot("tip");
    eval::Frame frame;
    Poses poses;
    for (int number = 0; number <= scene.timing().lastFrame(); ++number) {
        frame.evaluate(compiled, scene.timing().timeOf(number));
        Pose &pose = poses[number];
        for (int index = 0; index < scene.nodeCount(); ++index) {
            const Node &node = scene.node(index);
            if (node.type != "joint")
                continue;
            pose.insert(node.name, frame.world(index).translation());
            if (node.values.contains("tip") && scene.childrenOf(index).empty())
                pose.insert(node.name + "_end", frame.world(index) * frame.vector(index, tipSlot));
        }
    }
    return poses;
}

Poses posesIn(const QByteArray &csv)
{
    const QByteArrayList lines = csv.trimmed().split('\n');
    const QStringList header = QString(lines[0].trimmed()).split(',');
    Poses poses;
    for (const QByteArray &line : lines.mid(1)) {
        const QByteArrayList cells = line.trimmed().split(',');
        for (int i = 1; i + 2 < cells.size(); i += 3)
            poses[cells[0].toInt()].insert(header[i].chopped(2),
                                           {cells[i].toDouble(), cells[i + 1].toDouble(), cells[i + 2].toDouble()});
    }
    return poses;
}

double furthest(const Poses &expected, const Poses &actual)
{
    constexpr double missing = std::numeric_limits<double>::infinity();
    double worst = expected.isEmpty() ? missing : 0;
    for (const auto [frame, pose] : expected.asKeyValueRange()) {
        const Pose other = actual.value(frame);
        for (const auto [name, place] : pose.asKeyValueRange()) {
            const auto found = other.find(name);
            if (found == other.end() || !found->allFinite())
                return missing;
            worst = std::max(worst, (*found - place).norm());
        }
    }
    return worst;
}

double largestAngleStep(const Scene &scene)
{
    double largest = 0;
    for (const auto &[key, track] : scene.clips().at(0)->tracks) {
        for (const auto &[channel, samples] : test::samplesOf(track)) {
            for (std::size_t i = 1; channel.startsWith("rotation") && i < samples->size(); ++i)
                largest = std::max(largest, std::abs((*samples)[i] - (*samples)[i - 1]));
        }
    }
    return largest;
}

QString warningsIn(const Warnings &warnings)
{
    QString text;
    for (const Diagnostic &warning : warnings)
        text += warning.toString() + '\n';
    return text;
}

} // namespace marey::test
