#include "tests/fuzz/Targets.h"
#include "tests/support/Support.h"

#include <QDir>

namespace fuzz_test {

using namespace marey;
using namespace marey::test;

/// Replays the fuzzers' seeds, among which are the inputs that once broke something.
class FuzzTest : public QObject
{
    Q_OBJECT

private slots:
    void seedsBreakNoPromise_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("path");
        for (const QString &target : fuzzTargets().keys()) {
            const QFileInfoList seeds = QDir(sourcePath("tests/fuzz/seeds/" + target)).entryInfoList(QDir::Files);
            QVERIFY2(!seeds.isEmpty(), qPrintable(target));
            for (const QFileInfo &seed : seeds)
                QTest::newRow(qPrintable(seed.fileName())) << target << seed.filePath();
        }
    }

    void seedsBreakNoPromise()
    {
        QFETCH(QString, target);
        QFETCH(QString, path);
        QCOMPARE(fuzzTargets()[target](readFile(path)), "");
    }
};

QTEST_GUILESS_MAIN(FuzzTest)

} // namespace fuzz_test

#include "FuzzTest.moc"
