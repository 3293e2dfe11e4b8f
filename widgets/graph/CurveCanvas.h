#pragma once

#include "widgets/graph/CurvePlot.h"
#include "widgets/graph/KeyCanvas.h"
#include "widgets/graph/SpeedCurve.h"

namespace marey::graph {

struct HandleSpot;

/// The curve graph: value against time, for each shown channel.
class CurveCanvas : public KeyCanvas
{
    Q_OBJECT

public:
    explicit CurveCanvas(GraphModel &model, QWidget *parent = nullptr);

    /// Draws each curve from -1 to 1, whatever its range.
    void setNormalised(bool on);
    void setShowsVelocity(bool on);
    void setShowsAcceleration(bool on);

    /// Where a shown channel's value at a time is drawn.
    QPointF position(const ChannelRef &channel, double time, double value) const;
    std::vector<HandleSpot> handles() const;
    /// Those of the selected paths.
    const std::vector<SpeedCurve> &speeds() const { return m_speeds; }
    /// What the graph has to say of its curves.
    QStringList notes() const;

    std::vector<KeySpot> keySpots() const override;
    double valueAt(const ChannelRef &channel, double y) const override;
    void pan(QPointF pixels) override;
    void zoom(QPointF about, double timeFactor, double valueFactor) override;

protected:
    void fitTo(const edit::KeySet &keys) override;
    void paintContent(QPainter &painter) override;
    edit::KeySet keysAt(QPointF point) const override;
    std::unique_ptr<Tool> ownToolAt(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyAtPointer(QPointF point) override;

private:
    struct Entry {
        ShownCurve curve;
        scene::NodePtr node;
        /// The values that are drawn at -1 and 1 when normalised. They hold until the next fit.
        Interval unit{-1, 1};
    };

    void updateCurves();
    void updateSpeeds();
    void revealNewKeys();
    Interval shownRange(const SpeedCurve &speed) const;
    common::Axis valueAxis() const;
    CurvePlot plotOf(const Entry &entry) const;
    std::vector<CurvePlot> plots() const;

    std::map<ChannelRef, Entry> m_entries;
    std::vector<SpeedCurve> m_speeds;
    /// The scene that the entries are of.
    scene::Scene m_scene;
    Interval m_values{-1, 1};
    bool m_normalised = false;
    bool m_showsVelocity = false;
    bool m_showsAcceleration = false;
};

} // namespace marey::graph
