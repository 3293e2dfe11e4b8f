#include "tests/bench/Files.h"

#include "tests/support/Support.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace marey::bench {

QString scratch(const QString &name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString writeTake(int frames)
{
    QByteArray text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                      "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n";
    for (int chain = 0; chain < 5; ++chain) {
        const QByteArray offset = "OFFSET " + QByteArray::number(chain - 2) + (chain % 2 ? " -14" : " 12") + " 0\n";
        for (int joint = 0; joint < 6; ++joint) {
            text += "JOINT joint" + QByteArray::number(chain * 6 + joint) + "\n{\n" + offset +
                    "CHANNELS 3 Zrotation Yrotation Xrotation\n";
        }
        text += "End Site\n{\n" + offset + QByteArray("}\n").repeated(7);
    }
    text += "}\nMOTION\nFrames: " + QByteArray::number(frames) + "\nFrame Time: .0083333\n";
    for (int frame = 0; frame < frames; ++frame) {
        for (int channel = 0; channel < 96; ++channel)
            text += QByteArray::number(20 * std::sin(frame / 20.0 + channel), 'f', 4) + (channel < 95 ? ' ' : '\n');
    }
    return test::writeFile(scratch(QString("take%1.bvh").arg(frames)), text);
}

QString walkPath()
{
    static const QString real = test::testDataPath("mocap/acclaim/08_01.amc");
    static const QString path = QFileInfo::exists(real) ? real : writeTake(277);
    return path;
}

QString modelPath()
{
    static const QString real = test::testDataPath("characters/mixamo_xbot.glb");
    static const QString made = scratch("mannequin.glb");
    if (!QFileInfo::exists(real) && !QFileInfo::exists(made))
        QProcess::execute(test::buildPath("marey"),
                          {"convert", test::sourcePath("tests/peers/scenes/mannequin.anim"), made});
    return QFileInfo::exists(real) ? real : made;
}

} // namespace marey::bench
