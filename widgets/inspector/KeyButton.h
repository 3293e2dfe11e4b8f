#pragma once

#include "model/document/Workspace.h"

#include <QAbstractButton>

namespace marey::inspector {

/// Shows a channel's state at the playhead, by shape as well as by colour.
class KeyButton : public QAbstractButton
{
public:
    explicit KeyButton(QWidget *parent = nullptr);

    document::ChannelState state() const { return m_state; }
    void setState(document::ChannelState state);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    document::ChannelState m_state = document::ChannelState::Still;
};

} // namespace marey::inspector
