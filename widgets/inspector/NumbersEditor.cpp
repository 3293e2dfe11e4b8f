#include "widgets/inspector/NumbersEditor.h"

#include "model/scene/Capture.h"
#include "widgets/inspector/ColorSwatch.h"
#include "widgets/inspector/Layout.h"

namespace marey::inspector {

using scene::PropertyType;

NumbersEditor::NumbersEditor(const Subject &subject, const scene::PropertySpec &spec) : PropertyEditor(subject, spec)
{
    QBoxLayout *rows = makeColumn();
    row().addLayout(rows, 1);
    if (spec.type == PropertyType::Range) {
        rows->setDirection(QBoxLayout::LeftToRight);
        rows->setContentsMargins(0, 0, keyButtonWidth + gap, 0);
    } else if (spec.type == PropertyType::Color) {
        m_swatch = new ColorSwatch(subject, spec);
        auto *line = new QHBoxLayout;
        addControl(*line, m_swatch);
        rows->addLayout(line);
    }
    const int first = subject.kind.slot(spec.key);
    for (int part = 0; part < scene::componentCount(spec.type); ++part)
        rows->addWidget(m_rows.emplace_back(new NumberRow(subject, subject.kind.channels()[first + part])));
}

/// Whether the channel is, or limits, a rotation that the node's `axes` leave out and that nothing animates.
bool NumbersEditor::isMissingAxis(const QString &channel) const
{
    const scene::NodeKind &kind = subject().kind;
    const scene::Node &node = *subject().node();
    const scene::PropertySpec *axes = kind.property("axes");
    const scene::ChannelSpec *turn = kind.channel(channel.startsWith("limits.") ? channel.section('.', 1, 2) : channel);
    return axes && turn && kind.propertyOf(*turn).key == "rotation" && kind.isVisible(node, *axes) &&
           !kind.isFree(node, *turn) && !scene::isAnimated(subject().workspace.scene(), {node.id, turn->name});
}

bool NumbersEditor::isOffered() const
{
    return PropertyEditor::isOffered() &&
           !std::ranges::all_of(m_rows, [this](const NumberRow *row) { return isMissingAxis(row->channel().channel); });
}

void NumbersEditor::refresh()
{
    for (NumberRow *row : m_rows) {
        row->setVisible(!isMissingAxis(row->channel().channel));
        row->refresh();
    }
    if (m_swatch)
        m_swatch->refresh();
}

void NumbersEditor::followTime()
{
    bool any = false;
    for (NumberRow *row : m_rows) {
        if (row->isAnimated()) {
            row->refresh();
            any = true;
        }
    }
    if (m_swatch && any)
        m_swatch->refresh();
}

void NumbersEditor::abandon()
{
    for (NumberRow *row : m_rows)
        row->abandon();
    if (m_swatch)
        m_swatch->abandon();
}

} // namespace marey::inspector
