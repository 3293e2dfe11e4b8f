#include "widgets/timeline/MarkerLane.h"

#include "model/edit/Annotations.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Ruler.h"
#include "widgets/timeline/LaneGround.h"

#include <QContextMenuEvent>
#include <QInputDialog>
#include <QMenu>

namespace marey::timeline {

using namespace common;
using namespace scene;

MarkerLane::MarkerLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : DragLane(workspace, slider, parent)
{
    setFixedHeight(15);
    setFont(scaleFont(font()));
    setAccessibleName(tr("Markers"));
    setStatusTip(tr("Click a marker: go there  ·  Drag: move it  ·  Double-click: rename  ·  Right-click: delete  ·  "
                    "Shift+M: add"));
    const auto refresh = [this] {
        setVisible(!markers().empty());
        update();
    };
    connect(&workspace.document(), &document::Document::sceneChanged, this, [refresh](const SceneChange &change) {
        if (change.annotations || change.timing)
            refresh();
    });
    refresh();
}

QRectF MarkerLane::placeOf(int marker) const
{
    const auto pixel = [&](int at) { return std::clamp(axis().pixel(markers()[at].time), -1e4, width() + 1e4); };
    const double left = std::floor(pixel(marker)) - 4;
    const double room = (marker + 1 < std::ssize(markers()) ? pixel(marker + 1) - 5 : width()) - left;
    return {left, 0, std::clamp<double>(room, 9, fontMetrics().horizontalAdvance(markers()[marker].name) + 14),
            static_cast<double>(height())};
}

int MarkerLane::markerAt(double x) const
{
    int marker = static_cast<int>(markers().size()) - 1;
    while (marker >= 0 && !placeOf(marker).contains(x, 1))
        --marker;
    return marker;
}

void MarkerLane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintLaneGround(painter, rect());
    for (int marker = 0; marker < std::ssize(markers()); ++marker) {
        const QRectF place = placeOf(marker);
        const double x = place.left() + 4.5;
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors::selection);
        painter.drawPolygon(QPolygonF({{x, 2}, {x + 3.5, 6}, {x + 3.5, 12}, {x - 3.5, 12}, {x - 3.5, 6}}));
        painter.setPen(colors::text);
        if (const QRectF label = place.adjusted(12, 0, 0, 0); label.width() > 0)
            painter.drawText(
                label, Qt::AlignVCenter | Qt::TextSingleLine,
                fontMetrics().elidedText(markers()[marker].name, Qt::ElideRight, static_cast<int>(label.width())));
    }
}

void MarkerLane::mousePressEvent(QMouseEvent *event)
{
    const int marker = markerAt(event->position().x());
    if (marker < 0 || event->button() != Qt::LeftButton)
        return;
    workspace().setTime(markers()[marker].time);
    beginDrag(*event, tr("Move Marker"), [marker](const Scene &start, double seconds, Qt::KeyboardModifiers) {
        Marker moved = start.annotations().markers[marker];
        if (seconds != 0)
            moved.time = start.timing().snapped(std::clamp(moved.time + seconds, 0.0, start.timing().length));
        return edit::setMarker(start, marker, moved);
    });
}

void MarkerLane::mouseDoubleClickEvent(QMouseEvent *event)
{
    askForName(markerAt(event->position().x()));
}

void MarkerLane::contextMenuEvent(QContextMenuEvent *event)
{
    const int marker = markerAt(event->x());
    if (marker < 0)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(makeAction(menu, {tr("&Rename Marker…")}, [this, marker] { askForName(marker); }));
    menu->addAction(makeAction(menu, {tr("&Delete Marker")}, [&document = workspace().document(), marker] {
        document.apply(tr("Delete Marker"), edit::setMarker(document.committedScene(), marker, {}));
    }));
    menu->popup(event->globalPos());
}

void MarkerLane::askForName(int marker)
{
    if (marker < 0 || marker >= std::ssize(markers()))
        return;
    const Marker before = markers()[marker];
    auto *dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename Marker"));
    dialog->setLabelText(tr("Name:"));
    dialog->setTextValue(before.name);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [&document = workspace().document(), marker, before](const QString &name) {
                document.apply(tr("Rename Marker"),
                               edit::setMarker(document.committedScene(), marker, Marker{before.time, name.trimmed()}));
            });
    dialog->open();
}

} // namespace marey::timeline
