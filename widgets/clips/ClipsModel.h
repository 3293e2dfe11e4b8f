#pragma once

#include "model/scene/Scene.h"

#include <QAbstractTableModel>

namespace marey::clips {

/// The clips of one character by name and length, with a mark on those that play.
class ClipsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Name, Length, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// `character` may be Scene::noNode. It is reset only if other clips are listed.
    void setLibrary(const scene::Scene &scene, int character);
    /// Empty for an invalid index.
    ClipId clipAt(const QModelIndex &index) const;
    QModelIndex indexOf(const ClipId &clip) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QStringList mimeTypes() const override;
    QMimeData *mimeData(const QModelIndexList &indexes) const override;

signals:
    void renameWanted(const marey::ClipId &clip, const QString &name);

private:
    std::vector<scene::ClipPtr> m_clips;
    std::vector<scene::Strip> m_strips;
};

} // namespace marey::clips
