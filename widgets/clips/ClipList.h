#pragma once

#include "model/scene/Scene.h"

#include <QTreeView>

namespace marey::clips {

class ClipsModel;

/// A character's clips, of which one can be chosen, renamed and dragged.
class ClipList : public QTreeView
{
    Q_OBJECT

public:
    explicit ClipList(QWidget *parent);

    /// `character` may be Scene::noNode. The chosen clip stays so.
    void setLibrary(const scene::Scene &scene, int character);
    /// Empty if there is none.
    ClipId chosen() const;
    void choose(const ClipId &clip);
    void renameChosen();

    /// Room for ten clips.
    QSize sizeHint() const override { return {240, 220}; }

signals:
    void renameWanted(const marey::ClipId &clip, const QString &name);
    void deleteWanted();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    ClipsModel *m_model;
};

} // namespace marey::clips
