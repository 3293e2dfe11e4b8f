#pragma once

#include "model/document/EditGesture.h"
#include "model/document/Jobs.h"
#include "model/document/Workspace.h"
#include "model/edit/clips/Reduce.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;
class QSlider;

namespace marey::common {
class NumberField;
}

namespace marey::gui {

/// Reduces a character's motion, and previews the result in the document. It is not modal, so that the preview can be
/// played and looked round; any other edit closes it. It deletes itself when it is closed.
class ReduceDialog : public QDialog
{
    Q_OBJECT

public:
    ReduceDialog(document::Workspace &workspace, NodeId character, QWidget &window);

    /// Waits for the fit under way, if there is one.
    void accept() override;
    void done(int result) override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void layOut();
    void setTolerance(double millimetres);
    void startFit();
    void showFit(const Result<edit::ReduceEdit> &made);
    void showRemark(const QString &remark);

    document::Workspace &m_workspace;
    NodeId m_character;
    document::EditGesture m_gesture;
    document::Jobs m_jobs;
    /// Lets a drag of the slider pause before a fit starts.
    QTimer m_pause;
    QTimer m_watch;
    /// What is previewed, unless the tolerance has changed since.
    std::optional<edit::ReduceEdit> m_made;
    bool m_isAccepted = false;

    common::NumberField *m_tolerance;
    QSlider *m_slider;
    QLabel *m_keys;
    QLabel *m_error;
    QLabel *m_remark;
    QProgressBar *m_progress;
    QPushButton *m_ok = nullptr;
};

} // namespace marey::gui
