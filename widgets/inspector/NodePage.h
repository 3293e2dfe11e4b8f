#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QLabel;

namespace marey::inspector {

class CaptureSetUp;
class ClipSummary;
class FreedomRow;
class PathSummary;
class PropertyEditor;
class Section;
class StripEditor;

/// The editors of one kind of node, in sections, made from its PropertySpec rows.
class NodePage : public QWidget
{
public:
    NodePage(document::Workspace &workspace, const scene::NodeKind &kind, QWidget *parent = nullptr);
    ~NodePage() override;

    /// Drops any typing or drag if the node is another. Call refresh next.
    void setNode(const NodeId &id);
    /// These do nothing unless the node exists and is of the page's kind.
    void refresh();
    void followTime();

private:
    QWidget *makeTitle();
    Section &section(const QString &title);
    void refreshTitle(const scene::Node &node);
    void refreshStrips(const scene::Node &node);
    void refreshClips();
    void placeRotation(const scene::Node &node);

    Subject m_subject;
    QLabel *m_name;
    QLabel *m_type;
    QLabel *m_note;
    FreedomRow *m_freedom = nullptr;
    /// Null unless the kind has a capture.
    CaptureSetUp *m_setUp = nullptr;
    /// Null unless it is a path.
    PathSummary *m_path = nullptr;
    std::map<QString, Section *> m_sections;
    std::vector<PropertyEditor *> m_editors;
    std::vector<ClipSummary *> m_clips;
    /// Empty unless the kind has a capture.
    std::vector<StripEditor *> m_strips;
};

} // namespace marey::inspector
