#include "widgets/mapping/MappingPanel.h"

#include "model/document/MotionCommands.h"
#include "model/document/Refusal.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/nodes/Values.h"
#include "widgets/common/Actions.h"
#include "widgets/mapping/BodyMap.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace marey::mapping {

using namespace common;
using namespace scene;

namespace {

QLabel *plainLabel(const QString &name, QWidget *parent)
{
    auto *label = new QLabel(parent);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

/// The current character; or, for a source, the first that follows it; or else the only one that is shown.
NodeId followerIn(const document::Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    NodeId current = document::currentCharacter(workspace);
    if (!current.isEmpty() && !motionSourceOf(*scene.find(current)).isEmpty())
        return current;
    for (const int index : charactersOf(scene)) {
        if (const NodeId source = motionSourceOf(scene.node(index));
            !source.isEmpty() && (source == current || current.isEmpty()))
            return scene.node(index).id;
    }
    return current;
}

} // namespace

MappingPanel::MappingPanel(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_sources(new QComboBox(this)),
      m_sourceMap(new BodyMap(tr("Choose whose motion it performs, or drop a motion on it."), this)),
      m_ownMap(new BodyMap(tr("Select a character."), this)),
      m_joint(plainLabel("joint", this)),
      m_parts(new QComboBox(this)),
      m_doubts(plainLabel("doubts", this)),
      m_figures(new QLabel(this)),
      m_showsSource(new QCheckBox(tr("Show source"), this))
{
    m_sourceMap->setObjectName("sourceMap");
    m_ownMap->setObjectName("ownMap");
    m_doubts->setWordWrap(true);
    m_doubts->setProperty("warning", true);
    m_figures->setObjectName("quality");
    m_showsSource->setObjectName("Show source");
    m_showsSource->setStatusTip(tr("Show the source beside the character"));
    m_keep = makePushButton(
        makeAction(this, {tr("Keep as Clip"), tr("Add the retargeted motion to the character's clips, and play that")},
                   [this] {
                       applyOrSay(m_workspace, tr("Keep as Clip"),
                                  edit::keepRetargeted(committed(), m_workspace.context(), m_character));
                   }),
        tr("Keep as Clip"), this);
    auto *sourceTitle = new QLabel(tr("Source"), this);
    auto *ownTitle = new QLabel(tr("Character"), this);
    for (QLabel *title : {sourceTitle, ownTitle}) {
        title->setProperty("dim", true);
        title->setAlignment(Qt::AlignCenter);
    }

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(6);
    grid->addLayout(makeSourceRow(), 0, 0, 1, 2);
    grid->addWidget(sourceTitle, 1, 0);
    grid->addWidget(ownTitle, 1, 1);
    grid->addWidget(m_sourceMap, 2, 0);
    grid->addWidget(m_ownMap, 2, 1);
    grid->addLayout(makePartRow(), 3, 0, 1, 2);
    grid->addWidget(m_doubts, 4, 0, 1, 2);
    grid->addWidget(m_figures, 5, 0, 1, 2);
    grid->addWidget(m_showsSource, 7, 0);
    grid->addWidget(m_keep, 7, 1);
    for (QWidget *map : {m_sourceMap, m_ownMap})
        map->setMaximumHeight(380);
    grid->setRowStretch(2, 100);
    grid->setRowStretch(6, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(m_sourceMap, &BodyMap::clicked, this, [this](const NodeId &joint) { pick(*m_ownMap, joint); });
    connect(m_ownMap, &BodyMap::clicked, this, [this](const NodeId &joint) { pick(*m_sourceMap, joint); });
    connect(m_showsSource, &QCheckBox::clicked, this, [this](bool shows) {
        applyOrSay(m_workspace, shows ? tr("Show Source") : tr("Hide Source"),
                   edit::setValue(committed(), m_workspace.context(), m_source, "visible", shows));
    });
    connect(&workspace, &document::Workspace::selectionChanged, this, &MappingPanel::refresh);
    connect(&workspace.document(), &document::Document::sceneChanged, this, &MappingPanel::refresh);
}

QLayout *MappingPanel::makeSourceRow()
{
    m_sources->setObjectName("motionSource");
    m_sources->setStatusTip(tr("The character whose motion this one performs"));
    m_sources->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_sources, &QComboBox::activated, this, [this] {
        const NodeId source(m_sources->currentData().toString());
        applyOrSay(m_workspace, tr("Retarget"),
                   edit::setMotionSource(committed(), m_workspace.context(), m_character, source));
        refresh();
    });
    m_open = makePushButton(makeAction(this, {tr("Retarget File"), tr("Put a file's motion on the character")},
                                       [this] { emit fileWanted(m_character); }),
                            tr("File…"), this);
    auto *row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Motion of"), this));
    row->addWidget(m_sources, 1);
    row->addWidget(m_open);
    return row;
}

QLayout *MappingPanel::makePartRow()
{
    m_parts->setObjectName("part");
    m_parts->setStatusTip(tr("The body part of the joint that is picked"));
    m_parts->addItems(m_workspace.catalog().kind("joint").property("part")->choices);
    connect(m_parts, &QComboBox::activated, this, [this] { assign(m_picked, m_parts->currentText()); });
    auto *row = new QHBoxLayout;
    row->addWidget(m_joint, 1);
    row->addWidget(m_parts);
    return row;
}

void MappingPanel::showEvent(QShowEvent * /*event*/)
{
    refresh();
}

void MappingPanel::refresh()
{
    if (!isVisible())
        return;
    const Scene &scene = m_workspace.scene();
    m_character = followerIn(m_workspace);
    const Node *character = scene.find(m_character);
    const Node *source = character ? scene.find(motionSourceOf(*character)) : nullptr;
    source = source && isCharacter(*source) ? source : nullptr;
    m_source = source ? source->id : NodeId();
    m_ownMap->setCharacter(scene, m_workspace.catalog(), scene.indexOf(m_character));
    m_sourceMap->setCharacter(scene, m_workspace.catalog(), scene.indexOf(m_source));
    m_open->setEnabled(character != nullptr);
    m_keep->setEnabled(source != nullptr);
    m_showsSource->setEnabled(source != nullptr);
    m_showsSource->setChecked(source && m_workspace.catalog().kindOf(*source).get<bool>(*source, "visible"));
    listSources();
    showPicked();
    showResult();
}

void MappingPanel::listSources()
{
    const Scene &scene = m_workspace.scene();
    m_sources->clear();
    m_sources->addItem(tr("Its own"));
    for (const int index : charactersOf(scene)) {
        if (const Node &node = scene.node(index); node.id != m_character)
            m_sources->addItem(node.name, node.id.text());
    }
    m_sources->setCurrentIndex(std::max(m_sources->findData(m_source.text()), 0));
    m_sources->setEnabled(!m_character.isEmpty());
}

void MappingPanel::showResult()
{
    QStringList doubts;
    QStringList unsure;
    for (const BodyMap *map : {m_sourceMap, m_ownMap}) {
        for (const BodyMap::Joint &joint : map->joints()) {
            if (joint.isDoubtful)
                unsure << joint.part;
        }
    }
    unsure.removeDuplicates();
    if (!unsure.isEmpty())
        doubts << tr("Unsure, in yellow: %1.").arg(edit::someOf(unsure));

    QString figures;
    const Scene &scene = m_workspace.scene();
    if (const int index = scene.indexOf(m_character); index != Scene::noNode) {
        const eval::Binding binding(scene, m_workspace.catalog(), index);
        const Result<> human = animation::retarget::requireHumanoid(binding.skeleton());
        const Result<eval::Role> role = !human ? human.error()
                                        : m_source.isEmpty()
                                            ? Result(eval::Role())
                                            : eval::roleOf(scene, m_workspace.context(), index, binding);
        for (const Diagnostic &message : role ? role.warnings() : Warnings{role.error()})
            doubts << message.cause.left(1).toUpper() + message.cause.mid(1) + '.';
        if (const auto *player =
                role ? dynamic_cast<const animation::retarget::Player *>(role->source.get()) : nullptr) {
            const animation::retarget::Quality &quality = player->quality();
            const auto row = [](const QString &name, double value, int digits, const QString &unit) {
                return QString("<tr><td>%1</td><td align=right>%2</td><td width=40>&nbsp;%3</td></tr>")
                    .arg(name, QString::number(value, 'f', digits), unit);
            };
            figures = "<table width=100%>" +
                      row(tr("Foot drift, in %n contacts", nullptr, quality.contacts), 1000 * quality.drift, 1, "mm") +
                      row(tr("Depth under the floor"), 1000 * quality.depth, 1, "mm") +
                      row(tr("Limb error"), kinematics::toDegrees(quality.limbError), 1, "°") +
                      row(tr("Speed"), quality.speed, 2, "m/s") + "</table>";
        }
    }
    m_doubts->setText(doubts.join('\n'));
    m_doubts->setVisible(!doubts.isEmpty());
    m_figures->setText(figures);
}

void MappingPanel::showPicked()
{
    const BodyMap::Joint *joint = m_ownMap->find(m_picked) ? m_ownMap->find(m_picked) : m_sourceMap->find(m_picked);
    for (BodyMap *map : {m_sourceMap, m_ownMap})
        map->setPicked(m_picked, joint ? joint->part : QString());
    m_joint->setText(joint ? joint->name : tr("Click a joint"));
    m_joint->setEnabled(joint != nullptr);
    m_parts->setEnabled(joint != nullptr);
    m_parts->setCurrentIndex(joint ? std::max(m_parts->findText(joint->part), 0) : 0);
}

void MappingPanel::pick(const BodyMap &other, const NodeId &joint)
{
    const BodyMap::Joint *first = other.find(std::exchange(m_picked, joint));
    if (first && !first->part.isEmpty() && !joint.isEmpty()) {
        assign(joint, QString(first->part));
        m_picked = {};
    }
    showPicked();
}

void MappingPanel::assign(const NodeId &joint, const QString &part)
{
    const Scene before = committed();
    if (before.find(joint) && applyOrSay(m_workspace, tr("Set Body Part"), edit::assignPart(before, joint, part)))
        emit m_workspace.message(tr("%1 is now: %2.").arg(before.find(joint)->name, part));
}

} // namespace marey::mapping
