#pragma once

#include <cstddef>
#include <vector>

namespace simwright {

/// A vector that only its own kind of id indexes.
template <class Id, class Item>
class List : public std::vector<Item> {
public:
    using std::vector<Item>::vector;

    decltype(auto) operator[](Id id) { return this->at(static_cast<std::size_t>(id)); }
    decltype(auto) operator[](Id id) const { return this->at(static_cast<std::size_t>(id)); }

    Id nextId() const { return static_cast<Id>(this->size()); }

    Id add(Item item)
    {
        const Id id = nextId();
        this->push_back(std::move(item));
        return id;
    }

    std::vector<Id> ids() const
    {
        std::vector<Id> all(this->size());
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = static_cast<Id>(i);
        return all;
    }
};

} // namespace simwright
