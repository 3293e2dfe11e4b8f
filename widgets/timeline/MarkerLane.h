#pragma once

#include "widgets/timeline/DragLane.h"

namespace marey::timeline {

/// The scene's markers, as flags with their names. It hides itself while there are none.
class MarkerLane : public DragLane
{
    Q_OBJECT

public:
    MarkerLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

    /// A marker's flag with its name, which ends where the next flag starts.
    QRectF placeOf(int marker) const;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    const std::vector<scene::Marker> &markers() const { return workspace().scene().annotations().markers; }
    /// -1 if there is none.
    int markerAt(double x) const;
    void askForName(int marker);
};

} // namespace marey::timeline
