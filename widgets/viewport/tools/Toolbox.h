#pragma once

#include "widgets/viewport/tools/Tool.h"

#include <QWidget>

#include <memory>
#include <optional>

namespace marey::viewport {

/// Watches a widget's mouse, tells clicks from drags and hands them to tools. Escape cancels a drag.
class Toolbox : public QObject
{
public:
    /// It belongs to `view`.
    explicit Toolbox(QWidget &view);

    /// Those added first are asked first.
    void add(std::unique_ptr<Tool> tool) { m_tools.push_back(std::move(tool)); }

    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool key(QKeyEvent &event);
    bool offerKey(QKeyEvent &event);
    void hover(const std::optional<QPointF> &point);
    void press(const QMouseEvent &event);
    void move(const QMouseEvent &event);
    void release(const QMouseEvent &event);
    void end(void (Tool::*how)());

    QWidget &m_view;
    std::vector<std::unique_ptr<Tool>> m_tools;
    std::optional<Press> m_press;
    /// Where the pointer last was; set once the press has become a drag.
    std::optional<QPointF> m_pointer;
    Tool *m_active = nullptr;
};

} // namespace marey::viewport
