#include "app/gui/dialogs/Manual.h"

#include "widgets/common/Theme.h"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QVBoxLayout>

namespace marey::gui {

namespace {

constexpr int pictureWidth = 760;

/// In an installation, or else in the checkout above the build folder. Empty if it is in neither.
QString frontPage()
{
    const QDir program(QCoreApplication::applicationDirPath());
    for (const char *place : {"../share/doc/marey", "..", "../.."}) {
        if (const QDir folder(program.filePath(place)); folder.exists("docs/first-animation.md"))
            return folder.canonicalPath() + "/README.md";
    }
    return {};
}

class Pages : public QTextBrowser
{
public:
    explicit Pages(QWidget *parent) : QTextBrowser(parent)
    {
        setOpenLinks(false);
        setFrameShape(NoFrame);
        document()->setDocumentMargin(20);
        connect(this, &QTextBrowser::anchorClicked, this, &Pages::follow);
    }

    /// The picture is kept at the screen's resolution, since the text would scale it coarsely.
    QVariant loadResource(int type, const QUrl &name) override
    {
        QVariant resource = QTextBrowser::loadResource(type, name);
        QImage picture = type == QTextDocument::ImageResource ? QImage::fromData(resource.toByteArray()) : QImage();
        if (picture.width() <= pictureWidth)
            return resource;
        picture = picture.scaledToWidth(qRound(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

protected:
    void doSetSource(const QUrl &page, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(page, type);
        nameAndSpaceHeadings();
        styleTables();
        scrollToAnchor(page.fragment());
    }

private:
    void follow(const QUrl &link)
    {
        if (link.isRelative() || link.isLocalFile())
            setSource(source().resolved(link));
        else
            QDesktopServices::openUrl(link);
    }

    /// Qt gives a Markdown heading no anchor, and a link names it as in "#body-parts".
    void nameAndSpaceHeadings()
    {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat spacing = block.blockFormat();
            if (spacing.headingLevel() == 0)
                continue;
            QTextCursor cursor(block);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().remove('\'').remove(',').replace(' ', '-')});
            cursor.mergeCharFormat(anchor);
            spacing.setTopMargin(spacing.headingLevel() == 1 ? 0 : 20);
            spacing.setBottomMargin(6);
            cursor.setBlockFormat(spacing);
        }
    }

    void styleTables()
    {
        for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
            if (auto *table = qobject_cast<QTextTable *>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderBrush(common::colors::line);
                format.setCellPadding(5);
                format.setTopMargin(6);
                format.setBottomMargin(6);
                table->setFormat(format);
            }
        }
    }
};

} // namespace

void showManual(QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Manual"));
    dialog->resize(pictureWidth + 90, 640);
    auto *pages = new Pages(dialog);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    QPushButton *back = buttons->addButton(QObject::tr("&Back"), QDialogButtonBox::ResetRole);
    back->setEnabled(false);
    back->setAutoDefault(false);
    QObject::connect(back, &QPushButton::clicked, pages, &QTextBrowser::backward);
    QObject::connect(pages, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *column = new QVBoxLayout(dialog);
    column->addWidget(pages);
    column->addWidget(buttons);

    dialog->show();
    if (const QString page = frontPage(); page.isEmpty())
        pages->setPlainText(QObject::tr("The manual is not installed. It belongs in share/doc/marey."));
    else
        pages->setSource(QUrl::fromLocalFile(page).resolved(QUrl("#manual")));
}

} // namespace marey::gui
