#include "widgets/common/Theme.h"

#include <QApplication>

namespace marey::common {

QColor channelColor(const QString &channel)
{
    const qsizetype part =
        channel.size() > 2 && channel[channel.size() - 2] == '.' ? QStringView(u"xyzrgb").indexOf(channel.back()) : -1;
    return part < 0 ? QColor(0xc7, 0x92, 0xea) : colors::axes[part % 3];
}

QIcon icon(const QString &name)
{
    return QIcon(":/icons/" + name + ".svg");
}

void applyTheme()
{
    QApplication::setStyle("Fusion");
    QApplication::setPalette(QPalette(colors::raised, colors::window));
}

} // namespace marey::common
