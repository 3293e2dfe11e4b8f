#include "app/gui/StatusBar.h"

#include "widgets/common/Actions.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>

namespace marey::gui {

StatusBar::StatusBar(Session &session, QWidget *parent) : QStatusBar(parent)
{
    setSizeGripEnabled(false);
    addNews(session);
    addProgress(session.jobs);
}

/// News has a label of its own, because the next hint would replace a plain message at once.
void StatusBar::addNews(Session &session)
{
    auto *news = new QLabel(this);
    news->setObjectName("news");
    news->setTextFormat(Qt::PlainText);
    addPermanentWidget(news);
    news->hide();
    auto *expiry = new QTimer(this);
    expiry->setSingleShot(true);
    connect(expiry, &QTimer::timeout, news, &QLabel::hide);
    connect(&session.workspace, &document::Workspace::message, this, [this, news, expiry](const QString &text) {
        news->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, width() * 2 / 3));
        news->setVisible(!text.isEmpty());
        expiry->start(std::chrono::seconds(10));
    });
}

void StatusBar::addProgress(document::Jobs &jobs)
{
    auto *box = new QWidget(this);
    box->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    auto *title = new QLabel(box);
    title->setTextFormat(Qt::PlainText);
    auto *bar = new QProgressBar(box);
    bar->setTextVisible(false);
    bar->setFixedSize(140, 8);
    auto *row = new QHBoxLayout(box);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(title);
    row->addWidget(bar);
    row->addWidget(common::makeButton(common::makeAction(box, {tr("Cancel")}, [&jobs] { jobs.cancelAll(); }), box));
    addPermanentWidget(box);
    box->hide();

    // Work that ends before the first tick never flashes a bar.
    auto *ticker = new QTimer(this);
    connect(ticker, &QTimer::timeout, this, [&jobs, box, title, bar] {
        const document::Jobs::Status status = jobs.status().value_or(document::Jobs::Status());
        title->setText(status.title);
        bar->setValue(static_cast<int>(100 * status.fraction));
        box->show();
    });
    connect(&jobs, &document::Jobs::busyChanged, this, [box, ticker](bool busy) {
        box->hide();
        if (busy)
            ticker->start(120);
        else
            ticker->stop();
    });
}

} // namespace marey::gui
