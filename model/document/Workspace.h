#pragma once

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edit/keys/Keys.h"

#include <map>
#include <memory>

namespace marey::eval {
class Frame;
struct Drawables;
} // namespace marey::eval

namespace marey::document {

class Simulator;

using edit::ChannelValues;

/// What a channel's key button shows.
enum class ChannelState {
    Still,     ///< No keys and no samples
    Captured,  ///< Samples, and no keys
    Animated,  ///< Keys, but none at the playhead
    KeyedHere, ///< A key at the playhead
    Held,      ///< Changed, and not yet keyed
};

/// What all the windows of one document share and no file keeps: the playhead, the selection, auto-key, values that are
/// changed but not yet keyed, and the latest Frame.
class Workspace : public QObject
{
    Q_OBJECT

public:
    explicit Workspace(Document &document, QObject *parent = nullptr);
    ~Workspace() override;

    Document &document() const { return m_document; }
    const scene::Scene &scene() const { return m_document.scene(); }
    const scene::Catalog &catalog() const { return m_document.catalog(); }
    const eval::Context &context() const { return m_document.context(); }

    /// The playhead, in seconds; it stays within the animation's frames.
    double time() const { return m_time; }
    void setTime(double time);
    /// The frame nearest to the playhead.
    int frameNumber() const { return scene().timing().frameAt(m_time); }
    void setFrameNumber(int frame) { setTime(scene().timing().timeOf(frame)); }

    /// Refers only to what exists. The node of each selected channel is selected too.
    const Selection &selection() const { return m_selection; }
    void setSelection(Selection selection);

    bool autoKey() const { return m_autoKey; }
    void setAutoKey(bool on);

    const edit::KeyStyle &keyStyle() const { return m_keyStyle; }
    void setKeyStyle(const edit::KeyStyle &style) { m_keyStyle = style; }

    /// They show in the frame until they are keyed, their curve changes or the playhead moves.
    const ChannelValues &heldValues() const { return m_held; }
    void setHeldValues(ChannelValues values);

    /// The value to show for a channel, which must exist. It costs no Frame.
    double value(const ChannelRef &channel) const;
    ChannelState state(const ChannelRef &channel) const;

    /// Keys the channels at the playhead with the values that they show, as one undo step.
    void keyChannels(const std::vector<ChannelRef> &channels);
    /// Says in a message that the channel takes no keys, if it follows an expression.
    void explainIfExpression(const ChannelRef &channel);
    /// Removes their keys at the playhead, as one undo step.
    void unkeyChannels(const std::vector<ChannelRef> &channels);

    /// The scene at the playhead, evaluated when first asked for. Valid until the next frameChanged.
    const eval::Frame &frame() const;
    /// With the simulations as far as they have come; frameChanged follows when they come further.
    const eval::Drawables &drawables() const;
    /// It works for the scene and the playhead as they were when drawables was last called.
    const Simulator &simulator() const;

signals:
    void timeChanged();
    void selectionChanged();
    void autoKeyChanged(bool on);
    void heldValuesChanged();
    /// The scene, the playhead or a held value changed.
    void frameChanged();
    /// These are now the nodes that cannot be simulated, and why; none when all are well again.
    void simulationFailed(const marey::Warnings &failures);
    /// News for the status bar, such as what an edit did besides the obvious.
    void message(const QString &text);

private:
    struct Evaluation;

    void follow(const scene::SceneChange &change);
    void invalidateFrame();
    void followSimulator();
    scene::Scene simulatedScene() const;

    Document &m_document;
    double m_time = 0;
    Selection m_selection;
    bool m_autoKey = false;
    edit::KeyStyle m_keyStyle;
    ChannelValues m_held;
    std::unique_ptr<Evaluation> m_evaluation;
};

} // namespace marey::document
