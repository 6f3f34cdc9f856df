#include "core/signals/RowStore.h"

#include <algorithm>

namespace simwright {

void RowStore::makeRoom()
{
    constexpr std::size_t numbersPerPage = 512;
    const int block = blockOf(size_);
    if (!starts_[block])
        starts_[block] = blocks_.emplace_back(newBlock((firstRows << block) * length_, spillFolder_)).get();
    const std::size_t rows = std::min(numbersPerPage / length_ + 1, firstIndexOf(block + 1) - size_);
    next_ = (*this)[size_];
    pause_ = next_ + rows * length_;
    if (!spillFolder_.isEmpty())
        noteBlockUse(rows * length_ * sizeof(double));
}

} // namespace simwright
