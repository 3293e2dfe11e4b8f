#include "widgets/timeline/TimingDialogs.h"

#include "model/edit/Timing.h"
#include "widgets/common/TypedNumber.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleValidator>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace marey::timeline {

using namespace scene;

namespace {

/// What a number would make of the scene, and a sentence that says so.
struct Outcome {
    Scene scene;
    QString summary;
};

using Trial = std::function<Result<Outcome>(double)>;

void askForNumber(document::Workspace &workspace, QWidget *parent, const QString &title, const QString &label,
                  double current, const Trial &trial, const std::optional<common::TimeScale> &time = {})
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(360);
    auto *field = new QLineEdit(QString::number(current), dialog);
    auto *summary = new QLabel(dialog);
    summary->setTextFormat(Qt::PlainText);
    summary->setWordWrap(true);
    summary->setMinimumHeight(2 * summary->fontMetrics().lineSpacing() + 4);
    summary->setAlignment(Qt::AlignTop);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    auto *layout = new QFormLayout(dialog);
    layout->addRow(label, field);
    layout->addRow(summary);
    layout->addRow(buttons);

    const auto outcome = [=]() -> Result<Outcome> {
        const std::optional<common::TypedNumber> typed = common::TypedNumber::read(field->text(), time);
        if (!typed)
            return Diagnostic{QObject::tr("type a number")};
        // The field shows the current number rounded; leaving it alone must not round the scene's.
        return trial(field->text() == QString::number(current) ? current : typed->resultFor(current));
    };
    const auto describe = [=] {
        const Result<Outcome> tried = outcome();
        const QString cause = tried.error().cause;
        summary->setText(tried ? tried->summary : cause.left(1).toUpper() + cause.mid(1) + '.');
        buttons->button(QDialogButtonBox::Ok)->setEnabled(static_cast<bool>(tried));
        // A window does not grow by itself to hold wrapped text.
        if (dialog->isVisible())
            dialog->resize(dialog->width(), std::max(dialog->height(), dialog->heightForWidth(dialog->width())));
    };
    QObject::connect(field, &QLineEdit::textChanged, dialog, describe);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &workspace, [=, &workspace] {
        if (const Result<Outcome> tried = outcome()) {
            workspace.document().apply(title, tried->scene);
            emit workspace.message(tried->summary);
        }
    });
    describe();
    field->selectAll();
    dialog->open();
}

} // namespace

void askForLength(document::Workspace &workspace, QWidget *parent)
{
    const auto trial = [&workspace](double seconds) -> Result<Outcome> {
        const Result<edit::LengthEdit> edited = edit::setLength(workspace.scene(), workspace.context(), seconds);
        if (!edited)
            return edited.error();
        QString summary = QObject::tr("Frames 0 to %1.").arg(edited->scene.timing().lastFrame());
        if (edited->deletedKeys == 1)
            summary += QObject::tr(" This deletes 1 key past the new end; Undo brings it back.");
        else if (edited->deletedKeys > 1)
            summary +=
                QObject::tr(" This deletes %1 keys past the new end; Undo brings them back.").arg(edited->deletedKeys);
        if (edited->retypedCurves > 0)
            summary += QObject::tr(" Curves that change type to keep their shape: %1.").arg(edited->retypedCurves);
        if (edited->unloopedCurves > 0)
            summary += QObject::tr(" Curves that keep their shape but stop looping: %1.").arg(edited->unloopedCurves);
        return Outcome{edited->scene, summary};
    };
    askForNumber(workspace, parent, QObject::tr("Set Length"), QObject::tr("Length in seconds"),
                 workspace.scene().timing().length, trial, common::TimeScale::seconds(workspace.scene().timing().fps));
}

void askForFps(document::Workspace &workspace, QWidget *parent)
{
    const auto trial = [&workspace](double fps) -> Result<Outcome> {
        const Result<Scene> edited = edit::setFps(workspace.scene(), fps);
        if (!edited)
            return edited.error();
        return Outcome{
            *edited,
            QObject::tr("Frames 0 to %1. Keys and captures stay at their seconds.").arg(edited->timing().lastFrame())};
    };
    askForNumber(workspace, parent, QObject::tr("Set FPS"), QObject::tr("Frames per second"),
                 workspace.scene().timing().fps, trial);
}

} // namespace marey::timeline
