#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

class QLabel;

namespace marey::common {
class NumberField;
}

namespace marey::inspector {

/// The row for the rate that a clip was recorded at.
class ClipRate : public QWidget
{
public:
    explicit ClipRate(document::Workspace &workspace, QWidget *parent = nullptr);

    void showClip(const scene::Clip &clip);
    int fieldWidth() const;

private:
    void setRate(double fps);

    document::Workspace &m_workspace;
    ClipId m_id;
    QLabel *m_assumed;
    common::NumberField *m_rate;
};

} // namespace marey::inspector
