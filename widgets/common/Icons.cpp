#include "widgets/common/Theme.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace marey::common {

namespace {

/// Draws at the screen's own resolution. Unlike Qt's engine it fades a disabled icon and leaves a selected one
/// untinted.
class IconEngine : public QIconEngine
{
public:
    explicit IconEngine(QString path) : m_path(std::move(path)) {}

    QIconEngine *clone() const override { return new IconEngine(m_path); }

    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override
    {
        return {{16, 16}, {32, 32}, {64, 64}, {256, 256}};
    }

    QSize actualSize(const QSize &size, QIcon::Mode, QIcon::State) override
    {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        const QSize square = actualSize(size, mode, state);
        const bool disabled = mode == QIcon::Disabled;
        const QString key = m_path + QString::number(disabled ? -square.width() : square.width());
        QPixmap drawn;
        if (square.isEmpty() || QPixmapCache::find(key, &drawn))
            return drawn;
        drawn = QPixmap(square);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(m_path).render(&painter);
        if (disabled) {
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(drawn.rect(), QColor(255, 255, 255, 64));
        }
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString m_path;
};

} // namespace

QIcon icon(const QString &name)
{
    const QString path = ":/icons/" + name + ".svg";
    return QIcon(new IconEngine(QFile::exists(path) ? path : ":/icons/unknown.svg"));
}

} // namespace marey::common
