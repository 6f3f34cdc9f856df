#pragma once

#include <simwright/warehouse/Ids.h>

#include <deque>
#include <memory>
#include <stdexcept>

namespace simwright::warehouse {

/// Items whose ids count up. A removed one leaves only a null pointer, and that only while an older one
/// stays.
template <class Id, class Item>
class OpenList {
public:
    Id nextId() const { return static_cast<Id>(first_ + slots_.size()); }
    std::size_t size() const { return size_; }

    void add(Item item)
    {
        slots_.push_back(std::make_unique<Item>(std::move(item)));
        ++size_;
    }

    void remove(Id id)
    {
        slots_[placeOf(id)].reset();
        --size_;
        for (; !slots_.empty() && !slots_.front(); ++first_)
            slots_.pop_front();
    }

    /// Null if it was removed.
    const Item* find(Id id) const
    {
        const std::size_t place = indexOf(id) - first_;
        return place < slots_.size() ? slots_[place].get() : nullptr;
    }
    const Item* oldest() const { return slots_.empty() ? nullptr : slots_.front().get(); }
    Item& operator[](Id id) { return *slots_[placeOf(id)]; }
    const Item& operator[](Id id) const { return *slots_[placeOf(id)]; }

    /// Calls `visitor` with each item, oldest first, until it returns false.
    template <class Visitor>
    void visit(Visitor visitor) const
    {
        for (const std::unique_ptr<Item>& slot : slots_) {
            if (slot && !visitor(static_cast<const Item&>(*slot)))
                return;
        }
    }

private:
    std::size_t placeOf(Id id) const
    {
        if (!find(id))
            throw std::out_of_range("number " + std::to_string(indexOf(id)) + " is not open");
        return indexOf(id) - first_;
    }

    std::deque<std::unique_ptr<Item>> slots_;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
};

} // namespace simwright::warehouse
