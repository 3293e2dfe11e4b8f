#include "widgets/problems/OptionsForm.h"

#include "widgets/common/Findings.h"
#include "widgets/common/NumberField.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

namespace marey::problems {

using document::Problems;
using eval::CheckOptions;

namespace {

constexpr double unset = std::numeric_limits<double>::infinity();

} // namespace

OptionsForm::OptionsForm(Problems &problems, QWidget *parent) : QWidget(parent), m_problems(problems)
{
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(8, 0, 4, 8);
    grid->setSpacing(4);
    int place = 0;
    for (const Row &row : rows()) {
        grid->addWidget(new QLabel(row.name, this), place / 2, place % 2 * 2);
        grid->addWidget(makeField(row), place / 2, place % 2 * 2 + 1);
        grid->setColumnStretch(place % 2 * 2 + 1, 1);
        ++place;
    }
    const auto addSwitch = [&](const QString &name, const QString &tip, bool CheckOptions::*flag) {
        auto *box = new QCheckBox(name, this);
        box->setStatusTip(tip);
        connect(box, &QCheckBox::clicked, this, [&problems, flag](bool on) {
            CheckOptions options = problems.options();
            options.*flag = on;
            problems.setOptions(options);
        });
        grid->addWidget(box, place / 2, place % 2 * 2, 1, 2);
        ++place;
    };
    addSwitch(tr("Is a loop"), tr("Check the seam, even if the motion does not look like a loop"),
              &CheckOptions::isLoop);
    addSwitch(tr("Ground is flat"), tr("Take any slope for an error, even if the body does not lean with it"),
              &CheckOptions::isFlat);
}

std::vector<OptionsForm::Row> OptionsForm::rows()
{
    std::vector<Row> all;
    for (const eval::FaultKind kind : animation::repair::allKinds) {
        if (!CheckOptions().threshold(kind))
            continue;
        const bool isLength = eval::CheckReport().summary(kind).unit == eval::FaultUnit::Millimetres;
        all.push_back({common::kindTitle(kind), tr("The least size that counts as a problem"), isLength ? "mm" : "°",
                       0.01, [kind](CheckOptions options) { return *options.threshold(kind); },
                       [kind](CheckOptions &options, double size) { *options.threshold(kind) = size; }});
    }
    all.push_back({tr("Floor"), tr("The floor's height"), "m", -1e6,
                   [](const CheckOptions &options) { return options.floor; },
                   [](CheckOptions &options, double height) { options.floor = height; }});
    all.push_back({tr("Cutoff"), tr("Jitter is smoothed above this. Left empty, each joint gets the one that suits it"),
                   "Hz", 0.01, [](const CheckOptions &options) { return options.cutoff.value_or(unset); },
                   [](CheckOptions &options, double hertz) {
                       options.cutoff = hertz == unset ? std::nullopt : std::optional(hertz);
                   }});
    all.push_back({tr("Max move"), tr("How far a repair may keep a joint from where it was captured"), "cm", 0.01,
                   [](const CheckOptions &options) { return 100 * options.maxMove; },
                   [](CheckOptions &options, double centimetres) { options.maxMove = centimetres / 100; }});
    return all;
}

QWidget *OptionsForm::makeField(const Row &row)
{
    auto *field = new common::NumberField(this);
    field->setObjectName("check." + row.name.toLower());
    field->setAccessibleName(row.name);
    field->setStatusTip(row.tip);
    field->setUnit(row.unit);
    field->setMinimum(row.least);
    if (row.get({}) == unset)
        field->setOpenEnd(unset, tr("auto"));
    else
        field->setMaximum(1e6);
    field->showValue(row.get(m_problems.options()));
    connect(field, &common::NumberField::edited, this, [this, set = row.set](double number) {
        CheckOptions options = m_problems.options();
        set(options, number);
        m_problems.setOptions(options);
    });
    connect(field, &common::NumberField::refused, this, &OptionsForm::refused);
    return field;
}

} // namespace marey::problems
