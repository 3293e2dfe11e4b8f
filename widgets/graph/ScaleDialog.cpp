#include "widgets/graph/ScaleDialog.h"

#include "model/document/EditGesture.h"
#include "model/edit/keys/KeyTransforms.h"
#include "widgets/common/NumberField.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

namespace marey::graph {

using namespace scene;

namespace {

class ScaleDialog : public QDialog
{
public:
    ScaleDialog(GraphModel &model, QWidget *parent)
        : QDialog(parent),
          m_model(model),
          m_keys(model.selectedKeys()),
          m_gesture(model.workspace().document(), tr("Scale Keys"))
    {
        setWindowTitle(tr("Scale Keys"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_timePivot->addItems({tr("the first key"), tr("the playhead"), tr("the last key")});
        m_valuePivot->addItems({tr("the middle of each curve's keys"), tr("zero")});
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
        auto *form = new QFormLayout(this);
        form->addRow(tr("Time factor"), m_time);
        form->addRow(tr("about"), m_timePivot);
        form->addRow(tr("Value factor"), m_value);
        form->addRow(tr("about"), m_valuePivot);
        form->addRow(buttons);

        for (common::NumberField *field : {m_time, m_value}) {
            field->setSingleStep(0.1);
            field->showValue(1);
            connect(field, &common::NumberField::edited, this, [this] { preview(); });
        }
        for (QComboBox *pivot : {m_timePivot, m_valuePivot})
            connect(pivot, &QComboBox::currentIndexChanged, this, [this] { preview(); });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::accepted, this, [this] { m_gesture.commit(); });
        connect(this, &QDialog::rejected, this, [this] {
            m_gesture.cancel();
            m_model.selectKeys(m_keys);
        });
    }

private:
    double middleOf(const ChannelRef &channel) const
    {
        const Curve &curve = *m_gesture.start().find(channel.node)->curve(channel.channel);
        std::set<double> values;
        for (const double time : m_keys.at(channel))
            values.insert(curve.keys[*curve.keyAt(time)].value);
        return (*values.begin() + *values.rbegin()) / 2;
    }

    void preview()
    {
        const Interval span = edit::timeSpan(m_keys);
        const std::array pivots{span.min, m_model.workspace().time(), span.max};
        const auto valuePivot = [this](const ChannelRef &c) {
            return m_valuePivot->currentIndex() == 0 ? middleOf(c) : 0;
        };
        edit::KeyEdit scaled = edit::scaleKeyValues(m_gesture.start(), m_keys, valuePivot, m_value->value());
        scaled = edit::scaleKeyTimes(scaled.scene, scaled.keys, pivots[m_timePivot->currentIndex()], m_time->value());
        m_gesture.preview(scaled.scene);
        m_model.selectKeys(scaled.keys);
    }

    GraphModel &m_model;
    edit::KeySet m_keys;
    document::EditGesture m_gesture;
    common::NumberField *m_time = new common::NumberField(this);
    QComboBox *m_timePivot = new QComboBox(this);
    common::NumberField *m_value = new common::NumberField(this);
    QComboBox *m_valuePivot = new QComboBox(this);
};

} // namespace

void askForScale(GraphModel &model, QWidget *parent)
{
    (new ScaleDialog(model, parent))->open();
}

} // namespace marey::graph
