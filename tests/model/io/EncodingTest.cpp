#include "model/io/Files.h"
#include "tests/support/Support.h"

#include <QStringEncoder>
#include <QTemporaryDir>

namespace encoding_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// Files by name, each with a chain of nodes, and mostly numbers, as real ones are.
std::map<QString, QByteArray> filesNaming(const QByteArrayList &names)
{
    QByteArray bvh = "HIERARCHY\n";
    QByteArray asf = ":root\norder TX TY TZ RX RY RZ\naxis XYZ\nposition 0 0 0\norientation 0 0 0\n:bonedata\n";
    QByteArray hierarchy = ":hierarchy\nbegin\n";
    QByteArray pose = "root 0 0 0 0 0 0\n";
    QByteArray csv = "time";
    QByteArrayList nodes;
    for (int i = 0; i < names.size(); ++i) {
        bvh += (i == 0 ? "ROOT " : "JOINT ") + names[i] + "\n{\nOFFSET 0 10 0\nCHANNELS 1 Xrotation\n";
        asf += "begin\nname " + names[i] + "\ndirection 0 1 0\nlength 1\naxis 0 0 0 XYZ\ndof rx\nend\n";
        hierarchy += (i == 0 ? "root" : names[i - 1]) + ' ' + names[i] + '\n';
        pose += names[i] + " 12.345678\n";
        csv += ',' + names[i] + ".scale.x";
        nodes << QByteArray(R"({"name": "%", "translation": [0.125, 1.5, -2.25]})").replace('%', names[i]);
    }
    bvh += "End Site\n{\nOFFSET 0 1 0\n" + QByteArray("}\n").repeated(names.size() + 1);
    bvh += "MOTION\nFrames: 500\nFrame Time: 0.04\n";
    QByteArray amc = ":FULLY-SPECIFIED\n:DEGREES\n";
    for (int frame = 1; frame <= 500; ++frame) {
        bvh += QByteArray("12.345678 ").repeated(names.size()) + '\n';
        amc += QByteArray::number(frame) + '\n' + pose;
        csv += '\n' + QByteArray::number(frame) + QByteArray(",12.345678").repeated(names.size());
    }
    return {{"take.bvh", bvh},
            {"take.asf", asf + hierarchy + "end\n"},
            {"take.amc", amc},
            {"take.csv", csv},
            {"take.anim", "{\"nodes\": [\n" + nodes.join(",\n") + "]}"}};
}

/// What each of those files gives.
std::vector<Result<Scene>> readEach(const std::map<QString, QByteArray> &files, const QString &encoding = {})
{
    const QTemporaryDir folder;
    for (const auto &[name, bytes] : files)
        writeFile(folder.filePath(name), bytes);
    std::vector<Result<Scene>> scenes;
    scenes.reserve(files.size());
    Progress progress;
    for (const auto &[name, bytes] : files)
        scenes.push_back(io::readScene(folder.filePath(name), catalog(), {.encoding = encoding}, progress));
    return scenes;
}

QString lastNames(const Scene &scene, qsizetype count)
{
    QStringList names;
    for (const NodePtr &node : scene.nodes())
        names << node->name;
    return names.last(count).join(' ');
}

QString messagesOf(const Result<Scene> &scene)
{
    QString all;
    for (const Diagnostic &message : scene.warnings())
        all += (message.isNote ? "note: " : "warning: ") + message.toString() + '\n';
    return all;
}

} // namespace

class EncodingTest : public QObject
{
    Q_OBJECT

private slots:
    void namesComeRight_data()
    {
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("names");
        QTest::addColumn<QByteArray>("hex");
        const auto add = [](const char *encoding, const char *names, const char *hex) {
            QTest::newRow(names) << encoding << names << QByteArray(hex);
        };
        add("SHIFT_JIS", "センター ボーン 左ひざ マ表", "835a8393835e815b20837b815b8393208db682d082b420837d955c");
        add("SHIFT_JIS", "腰 頭 左足", "8d982093aa208db691ab");
        add("GB18030", "骨盆 脊柱 颈部", "b9c7c5e820bcb9d6f920beb1b2bf");
        add("GB18030", "根 头 左手", "b8f920cdb720d7f3cad6");
        add("WINDOWS-1251", "Таз Спина Грудь", "d2e0e720d1efe8ede020c3f0f3e4fc");
        add("WINDOWS-1251", "Hips Кость", "4869707320caeef1f2fc");
        add("WINDOWS-1252", "Hips Tête", "486970732054ea7465");
        add("WINDOWS-1252", "Muñeca", "4d75f1656361");
        add("WINDOWS-1252", "Hüfte Fuß Œil", "48fc667465204675df208c696c");
    }

    void namesComeRight()
    {
        QFETCH(const QString, encoding);
        QFETCH(const QString, names);
        QFETCH(const QByteArray, hex);
        const QByteArrayList written = QByteArray::fromHex(hex).split(' ');
        for (const Result<Scene> &scene : readEach(filesNaming(written))) {
            VERIFY_OK(scene);
            QCOMPARE(lastNames(*scene, written.size()), names);
            QVERIFY(scene.warnings().at(0).isNote);
            VERIFY_CONTAINS(scene.warnings().at(0).cause, encoding);
        }
    }

    void unicodeOpensWithOrWithoutAMark()
    {
        using Encoder = QStringEncoder;
        for (const auto form : {Encoder::Utf8, Encoder::Utf16LE, Encoder::Utf16BE, Encoder::Utf32LE}) {
            for (const auto mark : {Encoder::Flag::Default, Encoder::Flag::WriteBom}) {
                std::map<QString, QByteArray> files = filesNaming({"Hüfte", "左足"});
                for (auto &[name, bytes] : files)
                    bytes = Encoder(form, mark)(QString(bytes + '\x1a'));
                for (const Result<Scene> &scene : readEach(files)) {
                    VERIFY_OK(scene);
                    QCOMPARE(lastNames(*scene, 2), "Hüfte 左足");
                    QCOMPARE(messagesOf(scene).contains(Encoder::nameForEncoding(form)), form != Encoder::Utf8);
                }
            }
        }
    }

    void aStrayByteSpoilsOnlyItsOwnName()
    {
        for (const QByteArrayList &names : {QByteArrayList{"caf\xE9", "Hüfte"}, {"Hüfte", "caf\xE9"}}) {
            for (const Result<Scene> &scene : readEach(filesNaming(names))) {
                VERIFY_OK(scene);
                QCOMPARE(lastNames(*scene, 2), QString::fromUtf8(names.join(' ')));
                VERIFY_CONTAINS(messagesOf(scene), "bytes that are not UTF-8");
            }
        }
        const QByteArray bvh = filesNaming({"Hüfte", "caf\xE9"})["take.bvh"].replace('\n', '\r');
        QCOMPARE(readEach({{"take.bvh", bvh}})[0].warnings().at(0).line, 6);
    }

    void aNamedEncodingSettlesIt()
    {
        const std::map<QString, QByteArray> files = filesNaming({"hips", "\x8D\x98"});
        const Diagnostic unsure = readEach({{"take.bvh", files.at("take.bvh")}})[0].error();
        QCOMPARE(unsure.line, 6);
        QCOMPARE(unsure.option, "encoding");
        for (const char *name : {"shift-jis", "SJIS", "cp932"}) {
            for (const Result<Scene> &scene : readEach(files, name))
                QCOMPARE(lastNames(*scene, 1), "腰");
        }
        // These bytes are UTF-8 too, for a Greek letter.
        for (const Result<Scene> &scene : readEach(filesNaming({"\xCD\xB7"}), "gbk"))
            QCOMPARE(lastNames(*scene, 1), "头");
        for (const Result<Scene> &scene : readEach(files, "utf-8"))
            QVERIFY(!scene && scene.error().line > 0);
        VERIFY_CONTAINS(readEach(files, "klingon")[0].error().cause, "klingon");
    }

    void shiftJisKeepsItsBackslashAndItsEndMark()
    {
        const QByteArray text = "{\"nodes\": [{\"name\": \"\x83\x7B\x81\x5B\x83\x93\\\"\x95\x5C\"}]}\x1a";
        QCOMPARE(lastNames(*readEach({{"a.anim", text}})[0], 1), "ボーン\"表");
    }

    void binaryDataIsNoText()
    {
        VERIFY_CONTAINS(readEach({{"a.bvh", QByteArray("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)}})[0].error().cause,
                        "binary");
    }
};

QTEST_GUILESS_MAIN(EncodingTest)

} // namespace encoding_test

#include "EncodingTest.moc"
