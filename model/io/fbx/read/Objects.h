#pragma once

#include "model/io/fbx/container/Record.h"
#include "model/kinematics/Math.h"

#include <deque>

namespace marey::io::fbx {

/// A record's properties, with those of its kind's template behind them.
struct Properties {
    /// An empty record if neither has it. Its values start at `firstValue`.
    const Record &find(std::string_view name) const;
    double number(std::string_view name, double absent = 0) const { return find(name).number(firstValue, absent); }
    std::int64_t integer(std::string_view name, std::int64_t absent = 0) const
    {
        return find(name).integer(firstValue, absent);
    }
    kinematics::Vector3 vector(std::string_view name, double absent = 0) const;

    static constexpr std::size_t firstValue = 4;
    const Record *own = nullptr;
    const Record *defaults = nullptr;
};

/// One of the things that a file describes.
struct Object {
    struct Connection {
        const Object *object;
        /// The property of the owner that it is connected to; empty for the owner as a whole.
        std::string_view property;
    };

    /// "Model", and "LimbNode".
    std::string_view kind() const { return record.name; }
    std::string_view type() const { return record.text(2); }
    QString name() const;
    /// In the order of their connections. An empty type stands for any.
    std::vector<const Object *> parts(std::string_view ofKind, std::string_view ofType = {}) const;
    /// The first of those, or null.
    const Object *part(std::string_view ofKind, std::string_view ofType = {}) const;

    const Record &record;
    Properties properties;
    /// What is connected to it, and what it is connected to.
    std::vector<Connection> sources;
    std::vector<Connection> owners;
};

/// A file's objects with their connections, and its settings. The file must outlive it.
struct Objects {
    explicit Objects(const File &file);
    Objects(const Objects &) = delete;
    Objects &operator=(const Objects &) = delete;

    std::vector<const Object *> ofKind(std::string_view kind) const;

    std::deque<Object> all;
    Properties settings;
    /// Metres.
    double unit;
    double secondsPerTick;
    int version;
};

} // namespace marey::io::fbx
