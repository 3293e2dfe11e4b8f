#pragma once

#include "widgets/graph/GraphModel.h"

#include <QWidget>

namespace marey::graph {

/// A column beside the graph that names the selected nodes' curves in their colours, each under its node. A click shows
/// one alone, or all again; Shift adds or removes one.
class Legend : public QWidget
{
    Q_OBJECT

public:
    explicit Legend(GraphModel &model, QWidget *parent = nullptr);

    /// Where a channel's name is, in view or not; null if it is not listed.
    QRect placeOf(const ChannelRef &channel) const;

    /// From the top down.
    QStringList labels() const;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    bool event(QEvent *event) override;

private:
    /// A node's own row has no channel name.
    struct Row {
        ChannelRef channel;
        QString label;
        bool isShown = true;
    };

    void refresh();
    void scrollTo(int offset);
    QRect rectOf(int row) const;
    /// Null if there is none.
    const Row *rowAt(QPoint point) const;

    GraphModel &m_model;
    std::vector<Row> m_rows;
    int m_scroll = 0;
};

} // namespace marey::graph
