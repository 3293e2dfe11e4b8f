#pragma once

#include "widgets/viewport/surface/DrawingThread.h"

namespace marey::viewport {

/// Draws off screen, and paints the result as an image. A QOpenGLWidget makes Qt pass its whole window through OpenGL
/// whenever any part of it changes, which in software costs more than the scene does.
///
/// It waits for a quick picture, so that gizmos stay in step with it. In place of a slow one it paints the last.
class ImageSurface : public QWidget, public Surface
{
public:
    ImageSurface(Client client, QWidget *parent);

    /// Unless it does, it is not to be shown.
    bool drawsInSoftware() { return m_thread.isSoftware(); }

    QWidget &widget() override { return *this; }
    void redraw() override;
    QImage picture() override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QSize pixels() const;
    bool needsDrawing() const;
    void startDrawing();
    /// Waits for it.
    void takeDrawing();

    Client m_client;
    DrawingThread m_thread;
    std::future<Result<DrawingThread::Drawing>> m_drawing;
    /// Of the picture that was last started.
    QSize m_size;
    bool m_isOutdated = true;
    bool m_isSlow = false;
    bool m_hasFailed = false;
    /// Kept, because the widgets that lie over this one have it painted again when they change.
    QImage m_picture;
};

} // namespace marey::viewport
