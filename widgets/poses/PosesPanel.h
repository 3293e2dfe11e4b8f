#pragma once

#include "model/document/PoseCommands.h"

#include <QLabel>
#include <QListWidget>

namespace marey::poses {

/// The breakdown slider, over the scene's named poses.
class PosesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit PosesPanel(document::Workspace &workspace, QWidget *parent = nullptr);

    /// Adds the selection's pose, and starts typing its name.
    void savePose();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QLayout *makeBreakdown();
    QLayout *makeCommands();
    void refresh();
    void applyChosen(edit::Flip flip);
    void deleteChosen();

    document::Workspace &m_workspace;
    QListWidget *m_list;
    QLabel *m_hint;
    std::unique_ptr<document::Breakdown> m_breakdown;
};

} // namespace marey::poses
