#pragma once

#include "model/scene/Scene.h"

#include <QSet>

namespace marey::io::csv {

/// What the nodes of a scene are called in a table's header. No two labels are the same.
class Labels
{
public:
    explicit Labels(const scene::Scene &scene);

    /// The node's name if that is unique, else its path. Siblings of one name are "arm", "arm#2" and so on.
    const QString &of(int node) const { return m_labels[node]; }
    /// `wanted`, numbered if it is taken.
    QString claim(const QString &wanted);

private:
    QStringList m_labels;
    QSet<QString> m_taken;
};

/// The header cell for a column: quoted where RFC 4180 asks, and with an apostrophe before what a spreadsheet would
/// take for a formula.
QByteArray headerCell(QString name);
/// An unquoted cell's text without that apostrophe.
QString fromCell(const QString &text);

} // namespace marey::io::csv
