#pragma once

#include "widgets/graph/GraphModel.h"

#include <QWidget>

namespace marey::graph {

/// A field for each of the parameters that the selected curves' type declares, such as a tension.
class ParameterFields : public QWidget
{
    Q_OBJECT

public:
    explicit ParameterFields(GraphModel &model, QWidget *parent = nullptr);

signals:
    /// The curves may now lie anywhere.
    void formulaTyped();

private:
    using Show = std::function<void(const scene::Value &)>;

    void follow();
    /// Adds a field to the layout, and returns what shows a value in it.
    Show addField(const scene::PropertySpec &spec);
    Show addNumberFields(const scene::PropertySpec &spec);
    void set(const scene::PropertySpec &spec, const scene::Value &value, bool stepped = false);

    GraphModel &m_model;
    const scene::CurveType *m_type = nullptr;
    std::vector<Show> m_fields;
};

} // namespace marey::graph
