#pragma once

#include <simwright/Services.h>
#include <simwright/warehouse/Grid.h>

namespace simwright::warehouse {

/// The entries of a League of Robot Runners .agents or .tasks file, each of one or more free cells.
class CellLists {
public:
    /// Throws InputError.
    CellLists(const QString& file, const Grid& grid, Services& services);

    /// At least one.
    std::size_t size() const { return lines_.size(); }
    std::span<const CellId> operator[](std::size_t entry) const
    {
        return std::span(cells_).subspan(begins_[entry], begins_[entry + 1] - begins_[entry]);
    }
    qint64 lineOf(std::size_t entry) const { return lines_[entry]; }

private:
    std::vector<CellId> cells_;
    std::vector<std::size_t> begins_{0};
    std::vector<qint64> lines_;
};

} // namespace simwright::warehouse
