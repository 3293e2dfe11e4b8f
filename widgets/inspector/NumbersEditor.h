#pragma once

#include "widgets/inspector/NumberRow.h"
#include "widgets/inspector/PropertyEditor.h"

namespace marey::inspector {

class ColorSwatch;

/// A numeric property: a row for each number, side by side for a range, and under a swatch for a colour.
class NumbersEditor : public PropertyEditor
{
public:
    NumbersEditor(const Subject &subject, const scene::PropertySpec &spec);

    void refresh() override;
    void followTime() override;
    void abandon() override;
    bool isOffered() const override;

private:
    bool isMissingAxis(const QString &channel) const;

    std::vector<NumberRow *> m_rows;
    ColorSwatch *m_swatch = nullptr;
};

} // namespace marey::inspector
