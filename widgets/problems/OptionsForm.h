#pragma once

#include "model/document/Problems.h"

#include <QWidget>

namespace marey::problems {

/// The thresholds, the floor, the cutoff and the limit with which motions are checked and repaired.
class OptionsForm : public QWidget
{
    Q_OBJECT

public:
    OptionsForm(document::Problems &problems, QWidget *parent);

signals:
    /// What the user typed was not taken; `why` is a sentence.
    void refused(const QString &why);

private:
    /// How one number of the options is shown and set.
    struct Row {
        QString name;
        QString tip;
        QString unit;
        double least = 0;
        std::function<double(eval::CheckOptions)> get;
        std::function<void(eval::CheckOptions &, double)> set;
    };

    static std::vector<Row> rows();
    QWidget *makeField(const Row &row);

    document::Problems &m_problems;
};

} // namespace marey::problems
