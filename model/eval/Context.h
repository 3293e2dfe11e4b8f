#pragma once

#include "model/eval/Memo.h"
#include "model/scene/Catalog.h"

#include <map>
#include <typeindex>

namespace marey::eval {

/// What evaluating needs besides a Scene: the catalog, and the caches of compiled clips and planned walks. The caches
/// only save time. Copies share them, any thread may use them, and they go with the last copy.
class Context
{
public:
    /// With empty caches of its own, which suits a single call.
    Context(const scene::Catalog &catalog) : m_catalog(&catalog) {}

    const scene::Catalog &catalog() const { return *m_catalog; }
    operator const scene::Catalog &() const { return *m_catalog; }

    /// What `make`, which returns a std::shared_ptr<const Value>, gave for an equal key, or else what it gives now.
    template <typename Value, typename Key, typename Make>
    std::shared_ptr<const Value> remembered(const Key &key, const Make &make) const
    {
        using Cache = Memo<Key, Value>;
        std::unique_lock lock(m_caches->mutex);
        std::shared_ptr<void> &cache = m_caches->byType[typeid(Cache)];
        if (!cache)
            cache = std::make_shared<Cache>();
        lock.unlock();
        return static_cast<Cache *>(cache.get())->get(key, make);
    }

private:
    struct Caches {
        std::mutex mutex;
        std::map<std::type_index, std::shared_ptr<void>> byType;
    };

    const scene::Catalog *m_catalog;
    std::shared_ptr<Caches> m_caches = std::make_shared<Caches>();
};

} // namespace marey::eval
