#pragma once

#include "Orders.h"

namespace simwright::warehouse {

struct OrdersFile {
    /// Rows with one id are lines of one order.
    std::vector<OrderRow> rows;
    std::vector<Problem> warnings;
};

/// Reads a CSV file with the columns of the orders table. Throws InputError.
OrdersFile readOrdersFile(const QString& file);

} // namespace simwright::warehouse
