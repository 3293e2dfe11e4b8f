#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"
#include "tests/support/Waiting.h"

#include <QTest>

#include <cmath>

/// Fails the test, showing both numbers, unless they are within `tolerance`.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const QString mismatch_ = marey::test::mismatch(actual, expected, tolerance);                                  \
        QVERIFY2(mismatch_.isEmpty(), qPrintable(#actual + mismatch_));                                                \
    } while (false)

/// Fails the test, showing the cause, if the Result is a failure.
#define VERIFY_OK(result) QVERIFY2(static_cast<bool>(result), qPrintable((result).error().toString()))

/// Fails the test, showing the text, unless it contains `part`.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))

/// Skips a test that needs the real captures when they are absent.
#define REQUIRE_TEST_DATA()                                                                                            \
    do {                                                                                                               \
        if (!marey::test::hasTestData())                                                                               \
            QSKIP("The real captures are absent; set MAREY_TEST_DATA to their folder.");                               \
    } while (false)

namespace marey::test {

/// Empty if the numbers are within `tolerance`.
QString mismatch(double actual, double expected, double tolerance);

/// With the plugins of this build.
const scene::Catalog &catalog();

QString sourcePath(const QString &relative);
QString buildPath(const QString &relative);
bool hasTestData();
/// A file under MAREY_TEST_DATA, such as "mocap/acclaim/08_01.amc".
QString testDataPath(const QString &relative);

QByteArray readFile(const QString &path);
/// Returns the path.
QString writeFile(const QString &path, const QByteArray &bytes);

/// A WAV file, mono at 8 kHz, that is silent but for a tone of 50 ms from each of these times.
QByteArray beeps(double seconds, const std::vector<double> &times);

} // namespace marey::test
