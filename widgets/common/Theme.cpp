#include "widgets/common/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QProxyStyle>

namespace marey::common {

namespace {

constexpr QColor faintText{0x5f, 0x65, 0x70};
constexpr QColor edge{0x48, 0x4c, 0x56};
constexpr QColor seam{0x13, 0x14, 0x17};

/// What a style sheet cannot say.
class Style : public QProxyStyle
{
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *result) const override
    {
        switch (hint) {
        case SH_DialogButtonBox_ButtonsHaveIcons:
        // With a frame, newer versions of Qt shrink the icon.
        case SH_DockWidget_ButtonsHaveFrame:
        case SH_EtchDisabledText:
        case SH_UnderlineShortcut:
            return 0;
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        default:
            return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override
    {
        if (metric == PM_MessageBoxIconSize)
            return 32;
        return metric == PM_ToolBarIconSize ? 16 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const override
    {
        switch (which) {
        case SP_MessageBoxWarning:
        case SP_MessageBoxCritical:
            return icon("warning");
        case SP_MessageBoxInformation:
        case SP_MessageBoxQuestion:
            return icon("info");
        case SP_LineEditClearButton:
            return icon("close");
        default:
            return QProxyStyle::standardIcon(which, option, widget);
        }
    }
};

QPalette palette()
{
    QPalette dark(colors::raised, colors::window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        dark.setColor(role, colors::text);
        dark.setColor(QPalette::Disabled, role, faintText);
    }
    dark.setColor(QPalette::Base, colors::base);
    dark.setColor(QPalette::AlternateBase, colors::window);
    dark.setColor(QPalette::ToolTipBase, colors::raised);
    dark.setColor(QPalette::PlaceholderText, colors::dimText);
    dark.setColor(QPalette::Highlight, colors::highlight);
    dark.setColor(QPalette::HighlightedText, Qt::white);
    dark.setColor(QPalette::Link, colors::accent);
    dark.setColor(QPalette::LinkVisited, colors::accent);
    return dark;
}

QString styleSheet()
{
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char *, QColor>> names{{"@window", colors::window},
                                                                       {"@base", colors::base},
                                                                       {"@raised", colors::raised},
                                                                       {"@header", colors::header},
                                                                       {"@line", colors::line},
                                                                       {"@text", colors::text},
                                                                       {"@dimText", colors::dimText},
                                                                       {"@accent", colors::accent},
                                                                       {"@highlight", colors::highlight},
                                                                       {"@held", colors::held},
                                                                       {"@faintText", faintText},
                                                                       {"@edge", edge},
                                                                       {"@seam", seam}};
    for (const auto &[name, color] : names)
        sheet.replace(name, color.name());
    return sheet;
}

} // namespace

QColor channelColor(const QString &channel)
{
    const qsizetype part =
        channel.size() > 2 && channel[channel.size() - 2] == '.' ? QStringView(u"xyzrgb").indexOf(channel.back()) : -1;
    return part < 0 ? QColor(0xc7, 0x92, 0xea) : colors::axes[part % 3];
}

void applyTheme()
{
    QApplication::setStyle(new Style);
    QApplication::setPalette(palette());
    QFont font = QApplication::font();
    if (QFontDatabase::hasFamily("Inter"))
        font.setFamilies({"Inter"});
    font.setPointSizeF(9);
    QApplication::setFont(font);
    qApp->setStyleSheet(styleSheet());
}

} // namespace marey::common
