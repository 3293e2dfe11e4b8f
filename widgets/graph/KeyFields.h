#pragma once

#include "widgets/common/Axis.h"
#include "widgets/common/NumberField.h"
#include "widgets/graph/GraphModel.h"

namespace marey::graph {

/// The exact time and value of the selected keys. A time moves them all, so that the first is at it; a value is given
/// to each.
class KeyFields : public QWidget
{
    Q_OBJECT

public:
    explicit KeyFields(GraphModel &model, QWidget *parent = nullptr);

    void setTimeUnit(common::TimeUnit unit);

private:
    /// What a second is in the time field.
    double timeScale() const;
    void showKeys();
    void setTime(double shown, bool stepped);
    void setValue(double value, bool stepped);

    GraphModel &m_model;
    common::TimeUnit m_unit = common::TimeUnit::Frames;
    common::NumberField *m_time;
    common::NumberField *m_value;
};

} // namespace marey::graph
