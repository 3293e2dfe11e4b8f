#include "model/io/csv/Labels.h"

#include <algorithm>

namespace marey::io::csv {

using namespace scene;

namespace {

QString nameOf(const Node &node)
{
    return node.name.isEmpty() ? node.id.text() : node.name;
}

QString numbered(const QString &name, int number)
{
    return number == 1 ? name : name + '#' + QString::number(number);
}

/// Apostrophes before it make no difference, so that adding one can always be undone.
bool isFormula(QStringView text)
{
    while (text.startsWith('\''))
        text = text.sliced(1);
    return !text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front());
}

} // namespace

Labels::Labels(const Scene &scene) : m_labels(scene.nodeCount())
{
    QHash<QString, int> uses;
    QHash<std::pair<int, QString>, int> usesByParent;
    QStringList steps;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const QString name = nameOf(scene.node(index));
        ++uses[name];
        steps << numbered(name, ++usesByParent[{scene.parentOf(index), name}]);
    }
    // Plain names go first, so that a path never takes one.
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (uses.value(nameOf(scene.node(index))) == 1)
            m_labels[index] = claim(steps[index]);
    }
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (!m_labels[index].isEmpty())
            continue;
        QStringList path;
        for (int at = index; at != Scene::noNode; at = scene.parentOf(at))
            path.prepend(steps[at]);
        m_labels[index] = claim(path.join('/'));
    }
}

QString Labels::claim(const QString &wanted)
{
    int number = 1;
    while (m_taken.contains(numbered(wanted, number)))
        ++number;
    m_taken << numbered(wanted, number);
    return numbered(wanted, number);
}

QByteArray headerCell(QString name)
{
    if (isFormula(name))
        name.prepend('\'');
    const auto partsCells = [](QChar character) { return QStringView(u",;\t\"\r\n").contains(character); };
    if (std::ranges::any_of(name, partsCells) || name != name.trimmed())
        name = '"' + name.replace('"', "\"\"") + '"';
    return name.toUtf8();
}

QString fromCell(const QString &text)
{
    return text.startsWith('\'') && isFormula(text) ? text.mid(1) : text;
}

} // namespace marey::io::csv
