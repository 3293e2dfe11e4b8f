#pragma once

#include "model/eval/characters/Binding.h"

#include <QWidget>

namespace marey::mapping {

/// A character's skeleton from the front, with a dot for each joint in the colour of its body part. The wheel zooms and
/// a drag pans.
class BodyMap : public QWidget
{
    Q_OBJECT

public:
    struct Joint {
        NodeId id;
        QString name;
        /// Empty if it has none.
        QString part;
        bool isDoubtful = false;
        /// In heights of the body, from its middle.
        QPointF place;
        /// Among these, or -1.
        int parent = -1;
    };

    /// `hint` shows while it has no joints.
    BodyMap(QString hint, QWidget *parent);

    /// Scene::noNode for none.
    void setCharacter(const scene::Scene &scene, const scene::Catalog &catalog, int character);
    /// It rings the joint, and any that has the part.
    void setPicked(const NodeId &joint, const QString &part);

    const std::vector<Joint> &joints() const { return m_joints; }
    /// Null if it has none such.
    const Joint *find(const NodeId &id) const;
    QPointF pointOf(const Joint &joint) const;

    QSize sizeHint() const override { return {150, 300}; }
    QSize minimumSizeHint() const override { return {100, 160}; }

signals:
    /// The id is empty for a click on nothing.
    void clicked(const marey::NodeId &joint);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    const Joint *jointAt(const QPointF &point) const;

    QString m_hint;
    NodeId m_character;
    /// What the joints were made from.
    Shared<animation::Skeleton> m_skeleton;
    std::vector<Joint> m_joints;
    /// The body's width over its height.
    double m_aspect = 1;
    NodeId m_picked;
    QString m_pickedPart;
    double m_zoom = 1;
    QPointF m_pan;
    QPointF m_pressed;
    bool m_isDragged = false;
};

} // namespace marey::mapping
