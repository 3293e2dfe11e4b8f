#pragma once

#include <memory>
#include <utility>

namespace marey {

/// An immutable value that copies share. `==` compares the values, and `is` tells at once whether they are one object.
template <typename T>
class Shared
{
public:
    /// Holds nothing.
    Shared() = default;
    Shared(T value) : m_value(std::make_shared<const T>(std::move(value))) {}

    explicit operator bool() const { return m_value != nullptr; }
    const T &operator*() const { return *m_value; }
    const T *operator->() const { return m_value.get(); }
    const T *get() const { return m_value.get(); }

    bool is(const Shared &other) const { return m_value == other.m_value; }
    bool operator==(const Shared &other) const { return is(other) || (m_value && other && *m_value == *other); }

private:
    std::shared_ptr<const T> m_value;
};

} // namespace marey
