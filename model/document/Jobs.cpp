#include "model/document/Jobs.h"

#include <QtConcurrentRun>

#include <limits>

namespace marey::document {

Jobs::Jobs(QObject *parent) : QObject(parent)
{
    m_threads.setMaxThreadCount(std::numeric_limits<int>::max());
}

Jobs::~Jobs()
{
    cancelAll();
    for (Job &job : m_jobs)
        job.watcher->waitForFinished();
}

void Jobs::run(const QString &title, std::function<void(Progress &)> work, std::function<void()> deliver)
{
    const auto job = m_jobs.emplace(m_jobs.end());
    job->title = title;
    job->deliver = std::move(deliver);
    job->watcher = new QFutureWatcher<void>(this);
    connect(job->watcher, &QFutureWatcherBase::finished, this, [this, job] { finish(job); });
    job->watcher->setFuture(
        QtConcurrent::run(&m_threads, [work = std::move(work), &progress = job->progress] { work(progress); }));
    if (m_jobs.size() == 1)
        emit busyChanged(true);
}

void Jobs::finish(std::list<Job>::iterator job)
{
    job->watcher->waitForFinished();
    job->watcher->disconnect(this);
    job->watcher->deleteLater();
    const std::function<void()> deliver = job->progress.isCancelled() ? nullptr : std::move(job->deliver);
    m_jobs.erase(job);
    if (m_jobs.empty())
        emit busyChanged(false);
    if (deliver)
        deliver();
}

std::optional<Jobs::Status> Jobs::status() const
{
    if (m_jobs.empty())
        return std::nullopt;
    return Status{m_jobs.front().title, m_jobs.front().progress.fraction()};
}

void Jobs::cancelAll()
{
    for (Job &job : m_jobs)
        job.progress.cancel();
}

void Jobs::finishAll()
{
    while (!m_jobs.empty())
        finish(m_jobs.begin());
}

} // namespace marey::document
