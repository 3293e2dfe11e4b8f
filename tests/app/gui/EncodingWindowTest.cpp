#include "app/gui/Banner.h"
#include "tests/app/gui/Driver.h"

#include <QInputDialog>
#include <QPushButton>

namespace encoding_window_test {

using namespace marey;
using namespace marey::test;

namespace {

void chooseEncoding(Driver &app, const QString &name)
{
    app.expectDialog([name](QDialog &dialog) {
        qobject_cast<QInputDialog *>(&dialog)->setTextValue(name);
        dialog.accept();
    });
    app.window().banner().findChild<QPushButton *>()->click();
    app.settle();
}

QString writeSceneNamed(const Driver &app, const QByteArray &name)
{
    return writeFile(app.path("named.anim"), QByteArray(R"({"nodes": [{"name": "%"}]})").replace('%', name));
}

} // namespace

class EncodingWindowTest : public QObject
{
    Q_OBJECT

public:
    static void initMain() { Driver::prepare(); }

private slots:
    void aWrongGuessCanBeCorrected()
    {
        Driver app;
        app.open(writeSceneNamed(app, "T\xEAte"));
        QCOMPARE(app.scene().node(0).name, "Tête");
        VERIFY_CONTAINS(app.window().banner().text(), "WINDOWS-1252");
        chooseEncoding(app, "klingon");
        VERIFY_CONTAINS(app.window().banner().text(), "no encoding is called");
        chooseEncoding(app, "windows-1250 (Central European)");
        QCOMPARE(app.scene().node(0).name, "Tęte");
        QCOMPARE(app.application().windows().size(), 1U);

        // An edit is not lost to another try.
        const scene::Scene edited = app.scene().withTiming({24, 9});
        app.document().apply("Edit", edited);
        chooseEncoding(app, "windows-1251");
        QCOMPARE(app.scene().node(0).name, "Tкte");
        QVERIFY(app.application().windows().front()->session().document.scene() == edited);
    }

    void anEncodingThatCannotBeToldCanBeChosen()
    {
        Driver app;
        app.open(writeSceneNamed(app, "\x8D\x98"));
        VERIFY_CONTAINS(app.window().banner().text(), "named.anim:1: this line is not UTF-8");
        chooseEncoding(app, "Shift_JIS (Japanese)");
        QCOMPARE(app.scene().node(0).name, "腰");
    }
};

QTEST_MAIN(EncodingWindowTest)

} // namespace encoding_window_test

#include "EncodingWindowTest.moc"
