#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace marey::scene {

/// An immutable vector as a tree of short blocks, so that a copy with one element replaced costs O(log n) time and
/// memory, and so does finding where two related vectors differ.
template <typename T>
class SharedVector
{
public:
    SharedVector() = default;

    explicit SharedVector(const std::vector<T> &items) : m_size(static_cast<int>(items.size()))
    {
        while ((std::size_t{width} << m_shift) < items.size())
            m_shift += bits;
        m_root = build(items, 0, m_shift);
    }

    int size() const { return m_size; }

    const T &operator[](int index) const
    {
        const Block *block = m_root.get();
        for (int shift = m_shift; shift > 0; shift -= bits)
            block = block->blocks[(index >> shift) % width].get();
        return block->items[index % width];
    }

    SharedVector with(int index, T item) const
    {
        SharedVector copy = *this;
        copy.m_root = replace(*m_root, m_shift, index, std::move(item));
        return copy;
    }

    /// Calls `visit(index)`, in order, for the elements that are not in a block shared with `other`, which must have
    /// the same size.
    template <typename Visit>
    void forEachUnshared(const SharedVector &other, const Visit &visit) const
    {
        compare(m_root.get(), other.m_root.get(), 0, m_shift, visit);
    }

private:
    static constexpr int bits = 4;
    static constexpr int width = 1 << bits;

    struct Block {
        std::vector<std::shared_ptr<const Block>> blocks;
        std::vector<T> items;
    };

    static std::shared_ptr<const Block> build(const std::vector<T> &items, std::size_t first, int shift)
    {
        auto block = std::make_shared<Block>();
        const std::size_t end = std::min(items.size(), first + (std::size_t{width} << shift));
        if (shift == 0)
            block->items.assign(items.begin() + first, items.begin() + end);
        for (std::size_t at = first; shift > 0 && at < end; at += std::size_t{1} << shift)
            block->blocks.push_back(build(items, at, shift - bits));
        return block;
    }

    static std::shared_ptr<const Block> replace(const Block &old, int shift, int index, T item)
    {
        auto block = std::make_shared<Block>(old);
        const int at = (index >> shift) % width;
        if (shift == 0)
            block->items[at] = std::move(item);
        else
            block->blocks[at] = replace(*old.blocks[at], shift - bits, index, std::move(item));
        return block;
    }

    template <typename Visit>
    static void compare(const Block *a, const Block *b, int first, int shift, const Visit &visit)
    {
        if (a == b || !a || !b)
            return;
        for (int i = 0; i < std::ssize(a->items); ++i)
            visit(first + i);
        for (int i = 0; i < std::ssize(a->blocks); ++i)
            compare(a->blocks[i].get(), b->blocks[i].get(), first + (i << shift), shift - bits, visit);
    }

    std::shared_ptr<const Block> m_root;
    int m_size = 0;
    int m_shift = 0;
};

} // namespace marey::scene
