#pragma once

#include "widgets/graph/GraphModel.h"

#include <QWidget>

namespace marey::graph {

/// Names the current node's curves in their colours. A click shows one alone, or all again; Shift adds or removes one.
class Legend : public QWidget
{
    Q_OBJECT

public:
    /// What it takes of the top of the graph, in pixels.
    static constexpr int bandHeight = 26;

    explicit Legend(GraphModel &model, QWidget *parent = nullptr);

    /// Where a channel's name is; null if there is no room for it.
    QRect placeOf(const QString &channel) const;
    QSize sizeHint() const override { return {200, bandHeight - 2}; }

protected:
    void paintEvent(QPaintEvent *event) override;
    /// A press that is on no name goes to the graph beneath.
    void mousePressEvent(QMouseEvent *event) override;

private:
    struct Chip {
        ChannelRef channel;
        QString label;
        QRect place;
    };

    QString title() const;
    std::vector<Chip> chips() const;

    GraphModel &m_model;
};

} // namespace marey::graph
