#include "model/document/EditGesture.h"

namespace marey::document {

EditGesture::EditGesture(Document &document, QString name)
    : m_document(&document), m_name(std::move(name)), m_start(document.committedScene())
{
    if (document.m_gesture)
        document.m_gesture->cancel();
    document.m_gesture = this;
}

EditGesture::~EditGesture()
{
    cancel();
}

void EditGesture::preview(scene::Scene scene)
{
    if (m_document)
        m_document->show(std::move(scene));
}

void EditGesture::commit(const QString &mergeKey)
{
    if (Document *document = detach())
        document->apply(m_name, document->scene(), mergeKey);
}

void EditGesture::cancel()
{
    if (Document *document = detach())
        document->show(m_start);
}

Document *EditGesture::detach()
{
    if (m_document)
        m_document->m_gesture = nullptr;
    return std::exchange(m_document, nullptr);
}

} // namespace marey::document
