#include "model/document/Document.h"

#include "model/document/EditGesture.h"
#include "model/eval/References.h"

#include <QFileInfo>

namespace marey::document {

using scene::Scene;

namespace {

QString whyUnsound(const scene::SceneChange &change, const scene::Catalog &catalog)
{
    const auto refers = [&](int index) {
        const scene::Node &node = change.after.node(index);
        const scene::Node &was = change.before.node(index);
        return std::ranges::any_of(catalog.kindOf(node).properties(), [&](const scene::PropertySpec &spec) {
            const bool places = spec.type == scene::PropertyType::Reference || spec.key == u"chain";
            return places && node.value(spec) != was.value(spec);
        });
    };
    if (!change.hierarchy && std::ranges::none_of(change.nodes, refers))
        return {};
    return eval::checkReferences(change.after, catalog).error().cause;
}

} // namespace

class Document::Step : public QUndoCommand
{
public:
    Step(Document &document, const QString &name, Scene after, QString mergeKey)
        : QUndoCommand(name),
          m_document(document),
          m_before(document.m_committed),
          m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey))
    {}

    void undo() override { m_document.commit(m_before); }
    void redo() override { m_document.commit(m_after); }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand *other) override
    {
        const auto *next = static_cast<const Step *>(other);
        if (next->m_mergeKey != m_mergeKey)
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document &m_document;
    Scene m_before;
    Scene m_after;
    QString m_mergeKey;
};

Document::Document(eval::Context context, Scene scene, QObject *parent)
    : QObject(parent),
      m_context(std::move(context)),
      m_scene(std::move(scene)),
      m_committed(m_scene),
      m_title(tr("Untitled"))
{
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

Document::~Document()
{
    if (m_gesture)
        m_gesture->detach();
    m_undoStack.disconnect(this);
}

void Document::apply(const QString &name, Scene scene, const QString &mergeKey)
{
    const QString why = whyUnsound(scene::SceneChange(m_committed, scene), m_context);
    if (why.isEmpty() && scene != m_committed)
        m_undoStack.push(new Step(*this, name, std::move(scene), mergeKey));
    else
        commit(m_committed);
    if (!why.isEmpty())
        emit refused(tr("%1 was refused: %2.").arg(name, why));
}

void Document::reset(Scene scene, const QString &filePath, const QString &title)
{
    m_undoStack.clear();
    m_filePath = filePath;
    m_title = title;
    m_isResetting = true;
    commit(std::move(scene));
    m_isResetting = false;
    emit wasReset();
    emit fileStateChanged();
}

void Document::markSaved(const QString &filePath, const Scene &saved)
{
    m_filePath = filePath;
    m_title = QFileInfo(filePath).fileName();
    if (saved == m_committed)
        m_undoStack.setClean();
    else
        m_undoStack.resetClean();
    emit fileStateChanged();
}

void Document::commit(Scene scene)
{
    // A gesture that began before this edit would bring back the scene that it started from.
    if (m_gesture)
        m_gesture->detach();
    m_committed = scene;
    show(std::move(scene));
}

void Document::show(Scene scene)
{
    const scene::SceneChange change(m_scene, scene);
    m_scene = std::move(scene);
    if (change.hierarchy || change.timing || change.annotations || change.captures || !change.nodes.empty())
        emit sceneChanged(change);
}

} // namespace marey::document
