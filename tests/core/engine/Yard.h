#pragma once

#include "tests/support/Files.h"
#include "tests/support/host/Host.h"

#include <bit>

namespace simwright::testing {

inline const Registry& yardRegistry()
{
    static const Registry registry({buildPath("testplugins/yard"), buildPath("lib/simwright/plugins")});
    return registry;
}

/// A scenario in the yard world, with further members given as JSON text.
inline QJsonObject yardScenario(const QByteArray& members)
{
    return parseObject(R"({"world": {"type": "yard"}, )" + members + '}');
}

inline FinishedRun runYard(const QJsonObject& scenario)
{
    return runScenario(scenario, {}, yardRegistry());
}

/// The first `rows` of times and values, or all, in a form that compares exactly.
inline std::vector<std::uint64_t> bitsOf(const Stream& stream, std::size_t rows = SIZE_MAX)
{
    std::vector<std::uint64_t> bits;
    for (std::size_t i = 0; i < std::min(rows, stream.size()); ++i) {
        bits.push_back(static_cast<std::uint64_t>(stream.time(i).count()));
        for (const double value : stream.row(i))
            bits.push_back(std::bit_cast<std::uint64_t>(value));
    }
    return bits;
}

inline Catalog catalogOf(const RunRecord& record)
{
    return record.read([](const Catalog& catalog) { return catalog; });
}

} // namespace simwright::testing
