#include "core/registry/Suggestion.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace simwright {
namespace {

qsizetype editDistance(const QString& a, const QString& b)
{
    std::vector<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            const qsizetype replaced = diagonal + (letter.toLower() == b[j - 1].toLower() ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString suggestion(const QString& wrong, const QStringList& candidates)
{
    if (candidates.isEmpty())
        return {};
    // A name that only lacks its ending, such as a unit, is the likeliest.
    const auto rank = [&](const QString& name) {
        return std::pair(wrong.isEmpty() || !name.startsWith(wrong), editDistance(wrong.left(100), name));
    };
    const QString nearest = *std::ranges::min_element(candidates, {}, rank);
    const auto [differs, distance] = rank(nearest);
    if (differs && distance * 2 > nearest.size() && candidates.size() <= 12)
        return "; choose from " + candidates.join(", ");
    return QStringLiteral("; did you mean '%1'?").arg(nearest);
}

} // namespace simwright
