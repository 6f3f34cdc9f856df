#pragma once

#include "DhTable.h"

namespace simwright::armlab {

struct DhFile {
    std::vector<DhRow> rows;
    /// Modified if the header says so, by an index i-1 on a or alpha.
    DhConvention convention = DhConvention::Standard;
};

/// Whether the start of a file has a header that names a, alpha and d.
bool looksLikeDhFile(const QByteArray& head);

/// A D-H table as CSV or other delimited text, with a header. Throws InputError.
DhFile readDhFile(const QString& file);

} // namespace simwright::armlab
