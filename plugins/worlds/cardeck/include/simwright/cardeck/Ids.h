#pragma once

#include <cstdint>
#include <vector>

namespace simwright::cardeck {

// Each is an index into its list, counted from 0.
enum class DeckId : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class LedId : std::uint32_t {};
enum class SignId : std::uint32_t {};
enum class DoorId : std::uint32_t {};
enum class LoadingLaneId : std::uint32_t {};
enum class VehicleId : std::uint32_t {};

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

} // namespace simwright::cardeck
