#pragma once

#include "model/base/Progress.h"

#include <QFutureWatcher>
#include <QObject>
#include <QThreadPool>

#include <functional>
#include <list>
#include <memory>
#include <optional>

namespace marey::document {

/// Runs work off the GUI thread. The work must own all that it uses: a Scene, not a Document. Each job starts at once,
/// on a thread of its own, so that a save never waits for a render.
class Jobs : public QObject
{
    Q_OBJECT

public:
    struct Status {
        QString title;
        double fraction = 0;
    };

    explicit Jobs(QObject *parent = nullptr);
    /// Cancels the jobs and waits for them; no result is delivered.
    ~Jobs() override;

    /// Calls `work(progress)` on another thread and then, unless it was cancelled, `deliver(result)` on this one.
    template <typename Work, typename Deliver>
    void start(const QString &title, const Work &work, const Deliver &deliver)
    {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Progress &>>>();
        run(
            title, [result, work = std::move(work)](Progress &progress) { result->emplace(work(progress)); },
            [result, deliver = std::move(deliver)] { deliver(std::move(**result)); });
    }

    bool isBusy() const { return !m_jobs.empty(); }
    /// Of the oldest job.
    std::optional<Status> status() const;
    void cancelAll();
    /// Blocks until every job has ended and delivered.
    void finishAll();

signals:
    void busyChanged(bool busy);

private:
    struct Job {
        QString title;
        std::function<void()> deliver;
        Progress progress;
        QFutureWatcher<void> *watcher = nullptr;
    };

    void run(const QString &title, std::function<void(Progress &)> work, std::function<void()> deliver);
    void finish(std::list<Job>::iterator job);

    std::list<Job> m_jobs;
    QThreadPool m_threads;
};

} // namespace marey::document
