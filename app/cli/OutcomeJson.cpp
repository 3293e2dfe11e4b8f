#include "app/cli/Outcome.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace marey::cli {

namespace {

double rounded(double size)
{
    return std::round(size * 1000) / 1000 + 0.0;
}

QJsonObject summaryJson(const eval::CheckReport &report)
{
    QJsonObject kinds;
    for (const eval::FaultKind kind : animation::repair::allKinds) {
        const auto [count, size, unit] = report.summary(kind);
        kinds[nameOf(kind)] = QJsonObject{{"count", count}, {"size", rounded(size)}, {"unit", nameOf(unit)}};
    }
    return kinds;
}

void addFindings(const QString &file, const eval::CheckReport &report, QJsonArray &findings)
{
    for (const eval::Finding &finding : report.findings) {
        findings << QJsonObject{{"file", file},
                                {"kind", nameOf(finding.kind)},
                                {"joint", finding.jointName},
                                {"from", finding.frames.first},
                                {"to", finding.frames.last},
                                {"size", rounded(finding.size)},
                                {"unit", nameOf(finding.unit)}};
    }
}

QJsonObject fileJson(const Outcome &outcome)
{
    QJsonObject file{{"file", outcome.file}, {"status", outcome.status()}};
    if (!outcome.error.isEmpty()) {
        file["error"] = outcome.error;
        return file;
    }
    file["summary"] = summaryJson(outcome.before);
    file["feet"] = outcome.before.lacksLegs ? "not checked" : "checked";
    file["ramp"] = rounded(outcome.before.ramp);
    QJsonArray contacts;
    for (const auto &[part, frames, height] : outcome.before.touches)
        contacts << QJsonObject{
            {"part", part}, {"from", frames.first}, {"to", frames.last}, {"height", rounded(height)}};
    file["contacts"] = contacts;
    if (!outcome.after)
        return file;
    const eval::RepairEffect &effect = outcome.effect;
    file["after"] = summaryJson(*outcome.after);
    file["moved"] = rounded(effect.moved);
    if (!effect.joint.isEmpty()) {
        file["movedJoint"] = effect.jointName;
        file["movedFrame"] = effect.frame;
    }
    file["tilt"] = rounded(effect.tilt);
    file["shift"] = rounded(effect.shift);
    file["shortened"] = rounded(effect.shortening);
    file["replacedFrames"] = effect.replacedFrames;
    file["droppedFrames"] = effect.droppedFrames;
    return file;
}

} // namespace

QByteArray asJson(const std::vector<Outcome> &outcomes, bool hasAfter)
{
    QJsonArray findings;
    QJsonArray remaining;
    QJsonArray files;
    eval::CheckReport all;
    double moved = 0;
    for (const Outcome &outcome : outcomes) {
        std::ranges::copy(outcome.before.findings, std::back_inserter(all.findings));
        addFindings(outcome.file, outcome.before, findings);
        if (outcome.after)
            addFindings(outcome.file, *outcome.after, remaining);
        files << fileJson(outcome);
        moved = std::max(moved, outcome.effect.moved);
    }
    std::ranges::stable_sort(all.findings, std::greater(), &eval::Finding::severity);
    QJsonObject whole{{"findings", findings}, {"summary", summaryJson(all)}, {"files", files}};
    if (hasAfter) {
        whole["remaining"] = remaining;
        whole["moved"] = rounded(moved);
    }
    return QJsonDocument(whole).toJson();
}

} // namespace marey::cli
