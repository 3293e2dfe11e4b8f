#include "widgets/inspector/NodePage.h"

#include "widgets/common/Theme.h"
#include "widgets/inspector/CaptureSetUp.h"
#include "widgets/inspector/ClipSummary.h"
#include "widgets/inspector/DerivedEditor.h"
#include "widgets/inspector/FreedomRow.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/PathSummary.h"
#include "widgets/inspector/PropertyEditor.h"
#include "widgets/inspector/Section.h"
#include "widgets/inspector/StripEditor.h"

#include <QApplication>
#include <QPainter>

namespace marey::inspector {

namespace {

/// The group that clips are summed up in.
constexpr auto captureGroup = "Capture";
constexpr auto stripsGroup = "Strips";
/// That of a joint's own channels.
constexpr auto jointGroup = "Joint";

/// Unlike a label's pixmap, it stays sharp on moving to another screen.
class IconView : public QWidget
{
public:
    explicit IconView(QIcon icon) : m_icon(std::move(icon)) { setFixedSize(16, 16); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

} // namespace

NodePage::NodePage(document::Workspace &workspace, const scene::NodeKind &kind, QWidget *parent)
    : QWidget(parent), m_subject{workspace, kind}, m_name(new ElidedLabel), m_type(new QLabel), m_note(new QLabel)
{
    QVBoxLayout *column = makeColumn(this, 1);
    column->addWidget(makeTitle());
    m_note->setTextFormat(Qt::PlainText);
    m_note->setWordWrap(true);
    m_note->setProperty("warning", true);
    m_note->setContentsMargins(10, 0, 10, 10);
    m_note->setMinimumWidth(1);
    column->addWidget(m_note);

    // A node that is about its capture leads with it.
    const auto &specs = kind.properties();
    if (std::ranges::any_of(specs, [](const scene::PropertySpec &spec) { return spec.group == captureGroup; }))
        section(stripsGroup).addRow(m_strips.emplace_back(new StripEditor(m_subject, 0)));
    if (kind.property("guess.unit")) {
        m_setUp = new CaptureSetUp(m_subject);
        section(captureGroup).addRow(m_setUp);
    }
    if (kind.type() == u"path") {
        m_path = new PathSummary(m_subject);
        section(kind.label()).addRow(m_path);
    }
    if (kind.type() == scene::parentConstraintType || kind.type() == scene::aimConstraintType)
        section("Constraint");
    // A joint leads with its motion; where it rests is secondary.
    if (kind.property("joint")) {
        section(jointGroup);
        section("Limits");
    }
    for (const scene::PropertySpec &spec : specs) {
        if (spec.hidden)
            continue;
        Section &rows = section(spec.group.isEmpty() ? kind.label() : spec.group);
        rows.addRow(m_editors.emplace_back(makeEditor(m_subject, spec)));
        for (PropertyEditor *derived : makeDerivedEditors(m_subject, spec))
            rows.addRow(m_editors.emplace_back(derived));
    }
    m_freedom = new FreedomRow(m_subject);
    section(kind.property("joint") ? jointGroup : "Joints").addRow(m_freedom);
}

NodePage::~NodePage()
{
    // The editors refer to the subject, which would otherwise go first.
    setNode({});
    for (const auto &[title, held] : m_sections)
        delete held;
}

QWidget *NodePage::makeTitle()
{
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    strong.setPointSizeF(strong.pointSizeF() + 1);
    m_name->setFont(strong);
    m_name->setObjectName("title");
    m_type->setTextFormat(Qt::PlainText);
    m_type->setProperty("dim", true);
    auto *title = new QWidget;
    auto *layout = new QHBoxLayout(title);
    layout->setContentsMargins(10, 6, 10, 5);
    layout->setSpacing(7);
    layout->addWidget(new IconView(common::icon(m_subject.kind.icon())));
    layout->addWidget(m_name, 1);
    layout->addWidget(m_type);
    return title;
}

Section &NodePage::section(const QString &title)
{
    Section *&found = m_sections[title];
    if (!found) {
        found = new Section(title);
        layout()->addWidget(found);
    }
    return *found;
}

void NodePage::setNode(const NodeId &id)
{
    if (id == m_subject.id)
        return;
    m_subject.id = {};
    for (PropertyEditor *editor : m_editors)
        editor->abandon();
    for (StripEditor *strip : m_strips)
        strip->abandon();
    if (m_setUp)
        m_setUp->abandon();
    // Left there, the focus would pass to the next field when this one is hidden.
    if (QWidget *focused = QApplication::focusWidget(); isAncestorOf(focused))
        focused->clearFocus();
    m_subject.id = id;
}

void NodePage::refresh()
{
    const scene::Node *node = m_subject.node();
    if (!node)
        return;
    refreshTitle(*node);
    placeRotation(*node);
    m_freedom->refresh();
    for (PropertyEditor *editor : m_editors) {
        const bool offered = editor->isOffered();
        // Hiding a field with the focus would end its typing, and so start an edit inside this one.
        if (!offered && !editor->isHidden())
            editor->abandon();
        if (offered)
            editor->refresh();
        editor->setVisible(offered);
    }
    if (m_strips.empty())
        refreshClips();
    else
        refreshStrips(*node);
    if (m_setUp)
        m_setUp->refresh();
    if (m_path)
        m_path->refresh();
    for (const auto &[title, held] : m_sections)
        held->updateVisibility();
}

/// A ball's or a gimbal's rotation is its motion; a hinge's only places it.
void NodePage::placeRotation(const scene::Node &node)
{
    const scene::NodeKind &kind = m_subject.kind;
    if (!kind.property("joint"))
        return;
    const auto turns = std::span(kind.channels()).subspan(scene::rotationSlot, 3);
    PropertyEditor *editor = m_editors[turns.front().property];
    if (std::ranges::any_of(turns, [&](const scene::ChannelSpec &turn) { return kind.isFree(node, turn); }))
        section(jointGroup).moveRowHere(editor, -2);
    else
        section(editor->spec().group).moveRowHere(editor, turns.front().property);
}

void NodePage::refreshTitle(const scene::Node &node)
{
    const std::size_t selected = m_subject.targets().size();
    const bool known = m_subject.workspace.catalog().hasKind(node.type);
    const QString type = known ? m_subject.kind.label() : tr("Unknown");
    m_name->setText(node.name);
    m_type->setText(selected > 1 ? tr("%1, editing %2").arg(type).arg(selected) : type);
    m_note->setVisible(!known);
    if (!known)
        m_note->setText(tr("This version of Marey does not know the type \"%1\". The node still moves its children, "
                           "and its other settings are kept when you save.")
                            .arg(node.type));
}

void NodePage::refreshStrips(const scene::Node &node)
{
    for (int index = static_cast<int>(m_strips.size()); index < std::ssize(node.strips); ++index)
        section(stripsGroup).addRow(m_strips.emplace_back(new StripEditor(m_subject, index)));
    for (StripEditor *strip : m_strips)
        strip->refresh();
}

void NodePage::refreshClips()
{
    const scene::Scene &scene = m_subject.workspace.scene();
    const std::vector<scene::ClipPtr> clips = clipsOf(scene, scene.indexOf(m_subject.id));
    while (m_clips.size() < clips.size())
        section(captureGroup).addRow(m_clips.emplace_back(new ClipSummary(m_subject.workspace)));
    for (std::size_t at = 0; at < m_clips.size(); ++at) {
        if (at < clips.size())
            m_clips[at]->showClip(*clips[at]);
        m_clips[at]->setVisible(at < clips.size());
    }
}

void NodePage::followTime()
{
    if (!m_subject.node())
        return;
    for (PropertyEditor *editor : m_editors) {
        if (!editor->isHidden())
            editor->followTime();
    }
}

} // namespace marey::inspector
