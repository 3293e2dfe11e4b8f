#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <vector>

namespace marey::eval {

/// Remembers what a pure function gave: each result while anything holds it, and the last few besides. It only saves
/// time, and any thread may use it.
template <typename Key, typename Value>
class Memo
{
public:
    using Pointer = std::shared_ptr<const Value>;

    /// `make` returns a Pointer, and is called with no lock held.
    template <typename Make>
    Pointer get(const Key &key, const Make &make)
    {
        if (Pointer known = find(key))
            return known;
        Pointer made = make();
        const std::scoped_lock lock(m_mutex);
        m_recent[m_next++ % m_recent.size()] = made;
        std::erase_if(m_entries, [](const Entry &entry) { return entry.value.expired(); });
        m_entries.push_back({key, made});
        return made;
    }

private:
    struct Entry {
        Key key;
        std::weak_ptr<const Value> value;
    };

    Pointer find(const Key &key)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find_if(
            m_entries, [&](const Entry &entry) { return entry.key == key && !entry.value.expired(); });
        return found == m_entries.end() ? nullptr : found->value.lock();
    }

    std::mutex m_mutex;
    std::vector<Entry> m_entries;
    std::array<Pointer, 4> m_recent;
    std::size_t m_next = 0;
};

} // namespace marey::eval
