#include "app/gui/dialogs/ReduceDialog.h"

#include "widgets/common/NumberField.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSlider>

namespace marey::gui {

using namespace scene;

namespace {

constexpr double perMetre = 1000;
/// The slider's stops, in millimetres.
constexpr std::array stops{0.1, 0.2, 0.3, 0.5, 0.7, 1., 1.5, 2., 3., 4., 5., 7., 10., 15., 20., 30., 40., 50.};
constexpr auto setting = "reduce/tolerance";

QString counted(qint64 count)
{
    return QLocale(QLocale::English).toString(count);
}

} // namespace

ReduceDialog::ReduceDialog(document::Workspace &workspace, NodeId character, QWidget &window)
    : QDialog(&window),
      m_workspace(workspace),
      m_character(std::move(character)),
      m_gesture(workspace.document(), tr("Reduce to Curves")),
      m_tolerance(new common::NumberField(this)),
      m_slider(new QSlider(Qt::Horizontal, this)),
      m_keys(new QLabel(this)),
      m_error(new QLabel(this)),
      m_remark(new QLabel(this)),
      m_progress(new QProgressBar(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Reduce to Curves"));
    layOut();
    window.installEventFilter(this);
    // Clear of the preview, which is in the middle.
    move(window.mapToGlobal(QPoint(window.width() - sizeHint().width() - 24, 72)));

    m_pause.setSingleShot(true);
    m_pause.setInterval(80);
    m_watch.setInterval(50);
    connect(&m_pause, &QTimer::timeout, this, &ReduceDialog::startFit);
    connect(&m_watch, &QTimer::timeout, this, [this] {
        if (const std::optional<document::Jobs::Status> status = m_jobs.status())
            m_progress->setValue(qRound(status->fraction * m_progress->maximum()));
    });
    connect(m_tolerance, &common::NumberField::edited, this, &ReduceDialog::setTolerance);
    connect(m_tolerance, &QDoubleSpinBox::valueChanged, this, &ReduceDialog::setTolerance);
    connect(m_tolerance, &common::NumberField::refused, this, [this](const QString &why) {
        showRemark(why);
        // The Enter that ended the typing must not accept the tolerance from before.
        m_ok->setEnabled(false);
    });
    connect(m_slider, &QSlider::valueChanged, this, [this](int stop) { setTolerance(stops.at(stop)); });
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this] {
        if (!m_gesture.isActive() && isVisible())
            reject();
    });
    const double last = QSettings().value(setting).toDouble();
    setTolerance(perMetre * (edit::validTolerance.contains(last) ? last : edit::defaultTolerance));
    m_tolerance->selectAll();
}

void ReduceDialog::layOut()
{
    auto *promise = new QLabel(tr("Nothing within 10 cm of a bone moves further than the tolerance."), this);
    promise->setProperty("dim", true);
    m_tolerance->setRange(perMetre * edit::validTolerance.min, perMetre * edit::validTolerance.max);
    m_tolerance->setKeyboardTracking(true);
    m_tolerance->setUnit(tr("mm"));
    m_tolerance->setAccessibleName(tr("Tolerance"));
    m_slider->setRange(0, static_cast<int>(stops.size()) - 1);
    m_slider->setPageStep(2);
    m_slider->setAccessibleName(tr("Tolerance"));
    m_keys->setObjectName("keys");
    m_error->setObjectName("error");
    m_remark->setProperty("warning", true);
    m_remark->setWordWrap(true);
    for (QLabel *label : {m_error, m_remark})
        label->setTextFormat(Qt::PlainText);
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(8);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
    m_ok = buttons->button(QDialogButtonBox::Ok);
    m_ok->setText(tr("Reduce"));
    connect(buttons, &QDialogButtonBox::accepted, this, &ReduceDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ReduceDialog::reject);

    auto *tolerance = new QHBoxLayout;
    tolerance->setSpacing(10);
    tolerance->addWidget(m_tolerance);
    tolerance->addWidget(m_slider, 1);
    auto *foot = new QHBoxLayout;
    foot->addWidget(m_progress, 1);
    foot->addWidget(buttons, 1);
    auto *form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setVerticalSpacing(10);
    form->addRow(promise);
    form->addRow(tr("Tolerance"), tolerance);
    form->addRow(tr("Keys"), m_keys);
    form->addRow(tr("Worst error"), m_error);
    form->addRow(m_remark);
    form->addRow(foot);
}

void ReduceDialog::setTolerance(double millimetres)
{
    m_tolerance->showValue(millimetres);
    const QSignalBlocker quiet(m_slider);
    const auto distance = [&](double stop) { return std::abs(std::log(stop / millimetres)); };
    m_slider->setValue(static_cast<int>(std::ranges::min_element(stops, {}, distance) - stops.begin()));

    m_jobs.cancelAll();
    m_made.reset();
    m_isAccepted = false;
    m_keys->setEnabled(false);
    m_error->setEnabled(false);
    m_ok->setEnabled(true);
    m_progress->setValue(0);
    m_progress->show();
    showRemark({});
    m_pause.start();
}

void ReduceDialog::startFit()
{
    m_watch.start();
    const double metres =
        std::clamp(m_tolerance->value() / perMetre, edit::validTolerance.min, edit::validTolerance.max);
    m_jobs.start(
        windowTitle(),
        [scene = m_gesture.start(), &catalog = m_workspace.context(), id = m_character, metres](Progress &progress) {
            return edit::reduceMotion(scene, catalog, id, metres, progress);
        },
        [this](const Result<edit::ReduceEdit> &made) { showFit(made); });
}

void ReduceDialog::showFit(const Result<edit::ReduceEdit> &made)
{
    m_watch.stop();
    m_progress->hide();
    const bool changes = made && !made->joint.isEmpty();
    m_ok->setEnabled(changes);
    m_gesture.preview(changes ? made->scene : m_gesture.start());
    if (!changes) {
        m_keys->clear();
        m_error->clear();
        if (!made)
            showRemark(tr("It cannot be reduced: %1.").arg(made.error().toString()));
        else if (made->keys == 0)
            showRemark(tr("The character has no motion to reduce."));
        else
            showRemark(tr("At this tolerance it cannot have fewer keys than it has: %1.").arg(counted(made->keys)));
        return;
    }
    m_made = *made;
    const QString keys = tr("%1 on %2 curves").arg(counted(made->keys), counted(made->curves));
    m_keys->setText(made->keysBefore > 0 ? tr("%1, from %2").arg(keys, counted(made->keysBefore)) : keys);
    m_error->setText(
        tr("%1 mm, at %2 in frame %3")
            .arg(QString::number(made->error * perMetre, 'g', 3), made->joint, QString::number(made->frame)));
    m_keys->setEnabled(true);
    m_error->setEnabled(true);
    if (!made.warnings().empty())
        showRemark(made.warnings().front().toString() + '.');
    if (m_isAccepted)
        accept();
}

void ReduceDialog::showRemark(const QString &remark)
{
    m_remark->setText(remark);
    m_remark->setVisible(!remark.isEmpty());
}

void ReduceDialog::accept()
{
    m_isAccepted = true;
    if (m_made)
        QDialog::accept();
}

void ReduceDialog::done(int result)
{
    m_pause.stop();
    m_jobs.cancelAll();
    disconnect(&m_workspace.document(), nullptr, this, nullptr);
    if (result == Accepted && m_gesture.isActive()) {
        m_gesture.commit();
        QSettings().setValue(setting, m_tolerance->value() / perMetre);
        emit m_workspace.message(tr("Keys: %1. Worst error: %2.").arg(m_keys->text(), m_error->text()));
    }
    m_gesture.cancel();
    QDialog::done(result);
}

bool ReduceDialog::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == parent() && event->type() == QEvent::Close && isVisible())
        reject();
    return QDialog::eventFilter(watched, event);
}

} // namespace marey::gui
