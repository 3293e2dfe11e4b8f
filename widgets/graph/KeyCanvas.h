#pragma once

#include "widgets/common/Axis.h"
#include "widgets/graph/GraphModel.h"
#include "widgets/graph/tools/Tool.h"

#include <QImage>
#include <QWidget>

namespace marey::graph {

/// Where a key is drawn. Valid until the model next changes.
struct KeySpot {
    QPointF at;
    const ChannelRef *channel = nullptr;
    double time = 0;
};

/// What the curve graph and the dope sheet share: a ruler with a playhead, a view of time, and the mouse.
/// The picture under the playhead is kept, so playback does not draw it again.
class KeyCanvas : public QWidget
{
    Q_OBJECT

public:
    ~KeyCanvas() override;

    GraphModel &model() const { return m_model; }
    /// Where the keys are: under the ruler, and right of the margin.
    QRectF plot() const;
    common::Axis timeAxis() const;
    void setTimeUnit(common::TimeUnit unit);

    /// The keys within the view's times.
    virtual std::vector<KeySpot> keySpots() const = 0;
    /// The channel's value at this height; zero where height does not stand for value.
    virtual double valueAt(const ChannelRef &channel, double y) const;
    double valuePerPixel(const ChannelRef &channel) const { return valueAt(channel, 1) - valueAt(channel, 0); }

    /// Shows the selected keys, or with none the whole of every curve.
    void fit() { fitTo(m_model.selectedKeys()); }
    virtual void pan(QPointF pixels);
    /// Factors above 1 zoom in. What is at `about` stays there.
    virtual void zoom(QPointF about, double timeFactor, double valueFactor);

    QSize sizeHint() const override { return {800, 220}; }
    QSize minimumSizeHint() const override { return {240, 90}; }

signals:
    /// The user has taken hold of the playhead.
    void scrubStarted();

protected:
    KeyCanvas(GraphModel &model, double leftMargin, QWidget *parent);

    virtual void fitTo(const edit::KeySet &keys);
    /// Draws all that does not move with the playhead, over the background and the lines of the ruler.
    virtual void paintContent(QPainter &painter) = 0;
    /// The keys that a press here takes hold of.
    virtual edit::KeySet keysAt(QPointF point) const = 0;
    /// A tool for anything but a key or a grip that is under a left press.
    virtual std::unique_ptr<Tool> ownToolAt(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    /// Sets keys where the user double-clicked.
    virtual void keyAtPointer(QPointF point) = 0;

    /// The spot nearest to the point, if it is near enough to be meant; of equals, a selected one.
    std::optional<KeySpot> nearestSpot(QPointF point) const;
    void paintHint(QPainter &painter, const QString &text) const;
    /// Has the content drawn again.
    void redraw();
    bool isDragging() const { return m_tool != nullptr; }

    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::unique_ptr<Tool> leftTool(QPointF point, Qt::KeyboardModifiers modifiers);
    void askForMenu(QPoint point);
    void paintPicture();
    bool wantsKey(const QKeyEvent &event) const;
    void nudge(const QKeyEvent &event);

    GraphModel &m_model;
    double m_leftMargin;
    Interval m_times{0, 1};
    common::TimeUnit m_unit = common::TimeUnit::Frames;
    std::unique_ptr<Tool> m_tool;
    Qt::MouseButton m_toolButton = Qt::NoButton;
    QImage m_picture;
    bool m_pictureIsCurrent = false;
};

/// The interval zoomed in by `factor` about `fixed`, as far as numbers can still be told apart in it.
Interval zoomed(Interval view, double fixed, double factor);

} // namespace marey::graph
