#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/Orbit.h"

#include <QWidget>

#include <functional>
#include <memory>

class QLabel;

namespace marey::viewport {

class Canvas;
class Navigator;

/// Asks Qt for the OpenGL that viewports need. Call it before making the QApplication.
void prepareOpenGL();

/// A 3D view of a Workspace, with a camera of its own. Where there is no usable OpenGL it says so instead.
class ViewportWidget : public QWidget
{
    Q_OBJECT

public:
    explicit ViewportWidget(document::Workspace &workspace, QWidget *parent = nullptr);
    ~ViewportWidget() override;

    /// For the View menu. Their shortcuts work while this viewport has the focus.
    QList<QAction *> viewActions() const { return actions(); }

    /// The selected nodes with their descendants, or everything if there are none.
    void frameSelection();
    void frameAll();
    bool followsSelection() const;
    void setFollowsSelection(bool follows);

    /// The next clicks on the ground make a path, which the nodes that are selected now will follow.
    void drawPath();

    Navigator &navigator() const { return *m_navigator; }
    render::Orbit orbit() const;
    void setOrbit(const render::Orbit &orbit);
    /// Where a point of the world shows in this widget; empty if it is behind the camera.
    std::optional<QPointF> project(const kinematics::Vector3 &worldPoint) const;
    /// What shows at a point of this widget; empty if nothing does.
    NodeId nodeAt(const QPointF &point) const;
    /// The scene as it is drawn now, in device pixels; null without OpenGL.
    QImage grabPicture();

    QSize sizeHint() const override { return {900, 560}; }

protected:
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void createOverlay();
    void createActions();
    void updateHint();
    void showFailure(const QString &cause);

    document::Workspace &m_workspace;
    std::unique_ptr<Navigator> m_navigator;
    Canvas *m_canvas = nullptr;
    QWidget *m_triad = nullptr;
    QLabel *m_hint = nullptr;
    QString m_failure;
    std::function<void()> m_startPath;
};

} // namespace marey::viewport
