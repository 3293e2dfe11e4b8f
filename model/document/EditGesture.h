#pragma once

#include "model/document/Document.h"

namespace marey::document {

/// A drag. Each move edits the scene that it started from and previews the result; commit makes one undo step, and
/// cancelling or destroying it makes none. Another edit, an undo or a new gesture ends it, after which it does nothing.
class EditGesture
{
public:
    EditGesture(Document &document, QString name);
    ~EditGesture();
    Q_DISABLE_COPY_MOVE(EditGesture)

    const scene::Scene &start() const { return m_start; }
    bool isActive() const { return m_document != nullptr; }

    void preview(scene::Scene scene);
    /// See Document::apply for `mergeKey`.
    void commit(const QString &mergeKey = {});
    void cancel();

private:
    friend class Document;

    /// Returns the document that it had, if it was still active.
    Document *detach();

    Document *m_document;
    QString m_name;
    scene::Scene m_start;
};

} // namespace marey::document
