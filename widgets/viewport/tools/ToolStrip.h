#pragma once

#include "widgets/viewport/tools/ToolSettings.h"

#include <QWidget>

namespace marey::viewport {

/// The column of buttons that floats on a viewport and chooses its tool. Its actions are the viewport's too.
class ToolStrip : public QWidget
{
    Q_OBJECT

public:
    explicit ToolStrip(QWidget &view);

    const ToolSettings &settings() const { return m_settings; }

signals:
    void changed();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void addModes();
    void addToggles();
    void offer(QAction *action);
    void addSeparator();

    ToolSettings m_settings;
};

} // namespace marey::viewport
