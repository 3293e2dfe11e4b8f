#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/SceneChange.h"

#include <QObject>
#include <QUndoStack>

namespace marey::document {

class EditGesture;

/// The current Scene, its file and its undo history. Nothing else replaces the Scene.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(eval::Context context, scene::Scene scene = {}, QObject *parent = nullptr);
    ~Document() override;

    const scene::Catalog &catalog() const { return m_context.catalog(); }
    /// With the caches that its windows, edits and background work share.
    const eval::Context &context() const { return m_context; }
    /// With the preview of any gesture under way. The reference does not outlive the next edit; a copy does.
    const scene::Scene &scene() const { return m_scene; }
    /// Without that preview.
    const scene::Scene &committedScene() const { return m_committed; }

    /// Makes `scene` current as one undo step, named like a menu entry ("Delete Keys"). An equal scene leaves no step.
    /// Successive edits with the same `mergeKey`, if it is not empty, share one step.
    void apply(const QString &name, scene::Scene scene, const QString &mergeKey = {});
    /// Starts again with another scene, unmodified and with no history.
    void reset(scene::Scene scene, const QString &filePath, const QString &title);
    /// Whether the change that is being told of will be followed by wasReset.
    bool isResetting() const { return m_isResetting; }

    QUndoStack &undoStack() { return m_undoStack; }

    /// Where Save writes; empty until the document is a .anim file.
    const QString &filePath() const { return m_filePath; }
    /// The file's name, or what the document was made from.
    const QString &title() const { return m_title; }
    bool isModified() const { return !m_undoStack.isClean(); }
    /// Notes that `saved`, which was current when saving began, is now in this file.
    void markSaved(const QString &filePath, const scene::Scene &saved);

signals:
    /// For every edit, preview, undo and redo.
    void sceneChanged(const marey::scene::SceneChange &change);
    /// An edit was not made, because the scene could not be evaluated. `why` is a sentence.
    void refused(const QString &why);
    /// After the sceneChanged of a reset.
    void wasReset();
    /// The path, the title or the modified mark changed.
    void fileStateChanged();

private:
    friend class EditGesture;
    class Step;

    void show(scene::Scene scene);
    void commit(scene::Scene scene);

    eval::Context m_context;
    scene::Scene m_scene;
    scene::Scene m_committed;
    QUndoStack m_undoStack;
    QString m_filePath;
    QString m_title;
    bool m_isResetting = false;
    EditGesture *m_gesture = nullptr;
};

} // namespace marey::document
