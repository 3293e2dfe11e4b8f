#include "widgets/clips/TrimDialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace marey::clips {

std::optional<FrameRange> askForFrames(QWidget &parent, const animation::Clip &clip)
{
    QDialog dialog(&parent);
    dialog.setWindowTitle(QDialog::tr("Trim Clip"));
    auto *form = new QFormLayout(&dialog);
    const auto addField = [&](const QString &label, int frame) {
        auto *field = new QSpinBox(&dialog);
        field->setRange(0, clip.frameCount - 1);
        field->setValue(frame);
        form->addRow(label, field);
        return field;
    };
    QSpinBox *first = addField(QDialog::tr("&First frame"), 0);
    QSpinBox *last = addField(QDialog::tr("&Last frame"), clip.frameCount - 1);
    auto *kept = new QLabel(&dialog);
    kept->setProperty("dim", true);
    form->addRow(kept);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, &dialog);
    buttons->button(QDialogButtonBox::Ok)->setText(QDialog::tr("Trim"));
    form->addRow(buttons);

    const auto refresh = [&] {
        const int span = last->value() - first->value();
        kept->setText(
            span < 0 ? QDialog::tr("The last frame comes before the first")
                     : QDialog::tr("Keeps %1 s of %2 s").arg(span / clip.fps, 0, 'f', 2).arg(clip.length(), 0, 'f', 2));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(span >= 0);
    };
    QObject::connect(first, &QSpinBox::valueChanged, &dialog, refresh);
    QObject::connect(last, &QSpinBox::valueChanged, &dialog, refresh);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    refresh();
    return dialog.exec() == QDialog::Accepted ? std::optional(FrameRange{first->value(), last->value()}) : std::nullopt;
}

} // namespace marey::clips
