#pragma once

#include "widgets/graph/KeyCanvas.h"

#include <QSet>

namespace marey::graph {

/// The keys of many channels as rows of diamonds, for retiming. The top row stands for all, and a node's row for all of
/// its channels.
class DopeSheet : public KeyCanvas
{
    Q_OBJECT

public:
    explicit DopeSheet(GraphModel &model, QWidget *parent = nullptr);

    /// Where a row's key at this time is drawn. Row 0 is the top one.
    QPointF position(int row, double time) const;
    QStringList rowLabels() const;

    std::vector<KeySpot> keySpots() const override;
    void pan(QPointF pixels) override;
    void zoom(QPointF about, double timeFactor, double valueFactor) override;

protected:
    void fitTo(const edit::KeySet &keys) override;
    void paintContent(QPainter &painter) override;
    edit::KeySet keysAt(QPointF point) const override;
    std::unique_ptr<Tool> ownToolAt(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyAtPointer(QPointF point) override;

private:
    enum class Level { All, Node, Channel };

    /// Stands for the model's channels from `first` up to `end`.
    struct Row {
        Level level;
        int first = 0;
        int end = 0;
    };

    void updateRows();
    QString label(const Row &row) const;
    /// -1 if there is none.
    int rowAt(double y) const;
    bool isInView(int row) const;
    void addSpots(int row, std::vector<KeySpot> &spots) const;
    void paintRow(QPainter &painter, int row) const;
    void scrollTo(double offset);

    std::vector<Row> m_rows;
    /// The channels that the rows were made for.
    std::vector<ChannelRef> m_channels;
    QSet<NodeId> m_opened;
    double m_scroll = 0;
};

} // namespace marey::graph
