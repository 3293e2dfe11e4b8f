#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace marey::mapping {

class BodyMap;

/// Where the current character's motion comes from, which joint of each body is which part, and how good the result is.
class MappingPanel : public QWidget
{
    Q_OBJECT

public:
    explicit MappingPanel(document::Workspace &workspace, QWidget *parent = nullptr);

signals:
    void fileWanted(const marey::NodeId &character);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeSourceRow();
    QLayout *makePartRow();
    void refresh();
    void listSources();
    void showResult();
    void showPicked();
    /// A click on one body, after a click on a part of the other, gives that part to the joint.
    void pick(const BodyMap &other, const NodeId &joint);
    void assign(const NodeId &joint, const QString &part);
    scene::Scene committed() const { return m_workspace.document().committedScene(); }

    document::Workspace &m_workspace;
    NodeId m_character;
    NodeId m_source;
    NodeId m_picked;
    QComboBox *m_sources;
    QPushButton *m_open = nullptr;
    BodyMap *m_sourceMap;
    BodyMap *m_ownMap;
    QLabel *m_joint;
    QComboBox *m_parts;
    QLabel *m_doubts;
    QLabel *m_figures;
    QCheckBox *m_showsSource;
    QPushButton *m_keep = nullptr;
};

} // namespace marey::mapping
