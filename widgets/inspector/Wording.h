#pragma once

#include "model/scene/NodeKind.h"

namespace marey::inspector {

/// How a number is shown, where its PropertySpec cannot say: that is a released plugin interface, and never grows.
struct Wording {
    /// A value that stands for something else, and the word for that.
    std::optional<std::pair<double, QString>> standIn;
    /// It is rounded where it is used, although its curve is not.
    bool isWhole = false;
};

inline Wording wordingOf(const scene::NodeKind &kind, const scene::PropertySpec &spec)
{
    const auto byDefault = [&](const QString &word) {
        return Wording{std::pair(std::get<double>(spec.defaultValue), word)};
    };
    const QString name = kind.type() + '.' + spec.key;
    if (name == u"particles.stop")
        return byDefault(QObject::tr("never"));
    if (name == u"path.closing")
        return byDefault(QObject::tr("automatic"));
    if (name == u"joint.limits.swing")
        return byDefault(QObject::tr("none"));
    return {.isWhole = spec.type == scene::PropertyType::Integer || name == u"particles.burst"};
}

} // namespace marey::inspector
