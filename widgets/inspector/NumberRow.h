#pragma once

#include "widgets/inspector/NumberEdit.h"

#include <QWidget>

namespace marey::common {
class NumberField;
class ValueSlider;
} // namespace marey::common

namespace marey::inspector {

class KeyButton;

/// One number of a property: its field, any slider, and a key button if it can be animated. All three have the
/// channel's name as their object name.
class NumberRow : public QWidget
{
public:
    NumberRow(const Subject &subject, const scene::ChannelSpec &channel, QWidget *parent = nullptr);
    ~NumberRow() override;

    ChannelRef channel() const { return {m_subject.id, m_channel.name}; }
    bool isAnimated() const;

    /// The subject must exist.
    void refresh();
    /// Drops any typing or drag.
    void abandon();

private:
    void setUpField();
    void addSlider(Interval travel);
    void type(double number, bool stepped);
    void toggleKey();

    const Subject &m_subject;
    const scene::ChannelSpec &m_channel;
    const scene::PropertySpec &m_spec;
    common::NumberField *m_field;
    common::ValueSlider *m_slider = nullptr;
    KeyButton *m_key = nullptr;
    std::unique_ptr<NumberEdit> m_drag;
};

} // namespace marey::inspector
