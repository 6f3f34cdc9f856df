#include "core/study/layout/Thinning.h"

#include "core/study/layout/FreshChecks.h"

#include <array>
#include <span>

namespace simwright::study::layout {
namespace {

/// Bounds what one step costs, so that a large field makes progress on a small budget.
constexpr std::size_t mostMoves = 32;
/// One stride may fall badly while a longer one fits.
constexpr int mostFailedStrides = 3;

/// A way to divide what each row has left into groups.
struct Division {
    enum class Kind {
        /// The same stretch of every row.
        Bands,
        /// Every `parts`th of every row.
        Combs,
        /// A stretch of one row.
        Stretches,
        Singles,
    };

    Kind kind;
    std::size_t parts = 1;
};

/// Rows tend to serve alike, so what they can all spare is asked first.
constexpr std::array<Division, 8> divisions{{{Division::Kind::Bands, 2},
                                             {Division::Kind::Combs, 2},
                                             {Division::Kind::Bands, 4},
                                             {Division::Kind::Combs, 3},
                                             {Division::Kind::Bands, 8},
                                             {Division::Kind::Stretches, 1},
                                             {Division::Kind::Stretches, 3},
                                             {Division::Kind::Singles}}};

template <class Item>
void shuffle(std::vector<Item>& items, Random& random)
{
    for (std::size_t count = items.size(); count > 1; --count)
        std::swap(items[count - 1], items[random.below(count)]);
}

std::vector<Group> groupsOf(const Field& field, const Choice& choice, const Division& division)
{
    std::map<std::size_t, Group> byNumber;
    for (std::size_t row = 0; row < field.rows.size(); ++row) {
        Group kept = field.rows[row];
        std::erase_if(kept, [&](std::size_t candidate) { return !choice[candidate]; });
        for (std::size_t rank = 0; rank < kept.size(); ++rank) {
            const std::size_t stretch = (2 * rank + 1) * division.parts / (2 * kept.size());
            std::size_t number = kept[rank];
            if (division.kind == Division::Kind::Bands)
                number = stretch;
            else if (division.kind == Division::Kind::Combs)
                number = rank % division.parts;
            else if (division.kind == Division::Kind::Stretches)
                number = row * division.parts + stretch;
            byNumber[number].push_back(kept[rank]);
        }
    }
    std::vector<Group> groups;
    for (auto& [number, group] : byNumber)
        groups.push_back(std::move(group));
    return groups;
}

Round withoutEach(const Choice& choice, std::span<const Group> groups)
{
    Round round;
    for (const Group& group : groups)
        round.push_back({without(choice, group), QStringLiteral("dropping")});
    return round;
}

/// Without the first group, the first two, the first four and so on, and without all.
Round withoutFirst(Choice choice, std::span<const Group> groups)
{
    Round round;
    for (std::size_t count = 1, next = 1; count <= groups.size(); ++count) {
        choice = without(std::move(choice), groups[count - 1]);
        if (count == next || count == groups.size()) {
            round.push_back({choice, QStringLiteral("dropping")});
            next *= 2;
        }
    }
    return round;
}

/// Keeps the groups that `choice` can spare, and puts first those that cost the least for each sensor.
void keepSpare(std::vector<Group>& groups, const Choice& choice, const Ledger& ledger)
{
    const auto verdictWithout = [&](const Group& group) { return ledger.verdictOf(without(choice, group)); };
    std::erase_if(groups, [&](const Group& group) { return !verdictWithout(group).meetsGoal(); });
    const double quality = ledger.verdictOf(choice).quality;
    std::ranges::stable_sort(groups, {}, [&](const Group& group) {
        return (quality - verdictWithout(group).quality) / static_cast<double>(group.size());
    });
}

/// One row in `rowStride`, and one sensor in `stride` of those.
Round everyNth(const Field& field, std::size_t rowStride, std::size_t stride)
{
    const std::array<const char*, 3> starts{"from the first", "centred", "from the last"};
    const QString name = QStringLiteral("1 in %1").arg(stride) +
                         (rowStride > 1 ? QStringLiteral(" of 1 row in %1").arg(rowStride) : QString());
    Round round;
    for (std::size_t halves = 0; halves < starts.size(); ++halves) {
        const auto firstOf = [&](std::size_t count, std::size_t step) {
            return (count - 1) % step * halves / 2;
        };
        Choice choice(field.size, false);
        for (std::size_t i = firstOf(field.rows.size(), rowStride); i < field.rows.size(); i += rowStride) {
            const Group& row = field.rows[i];
            for (std::size_t k = firstOf(row.size(), stride); k < row.size(); k += stride)
                choice[row[k]] = true;
        }
        round.push_back({choice, name + ", " + starts.at(halves)});
    }
    return round;
}

/// Long strides differ little from the next, so some are skipped.
std::size_t strideAfter(std::size_t stride)
{
    return stride + 1 + stride / 12;
}

Round flipsOf(const Choice& choice, const Group& candidates)
{
    Round round;
    for (const std::size_t candidate : candidates) {
        round.push_back({choice, QStringLiteral("exchanging")});
        round.back().choice[candidate].flip();
    }
    return round;
}

/// `small` with an even spread of what only `large` has, up to a size between theirs.
Choice between(Choice small, const Choice& large, std::size_t size)
{
    Group extra;
    for (std::size_t i = 0; i < small.size(); ++i) {
        if (large[i] && !small[i])
            extra.push_back(i);
    }
    const std::size_t wanted = size - countOf(small);
    for (std::size_t i = 0; i < wanted; ++i)
        small[extra[(2 * i + 1) * extra.size() / (2 * wanted)]] = true;
    return small;
}

} // namespace

Rounds thinUniformly(const Field& field, const Ledger& ledger)
{
    Round round(1);
    round.front() = {Choice(field.size, true), QStringLiteral("all")};
    co_yield round;
    const std::size_t longest = std::ranges::max_element(field.rows, {}, &Group::size)->size();
    for (std::size_t rowStride = 1; rowStride <= field.rows.size(); rowStride = strideAfter(rowStride)) {
        int failed = 0;
        for (std::size_t stride = 1; stride <= longest && failed < mostFailedStrides;
             stride = strideAfter(stride)) {
            round = everyNth(field, rowStride, stride);
            co_yield round;
            const bool isMet = std::ranges::any_of(
                round, [&](const Proposal& each) { return ledger.verdictOf(each.choice).meetsGoal(); });
            if (!isMet && stride == 1 && rowStride > 1)
                co_return;
            failed = isMet ? 0 : failed + 1;
        }
    }
}

Rounds tryEverySubset(const Field& field)
{
    Round round;
    for (std::uint64_t bits = 0; bits >> field.size == 0; ++bits) {
        round.push_back({Choice(field.size), QStringLiteral("every subset")});
        for (std::size_t i = 0; i < field.size; ++i)
            round.back().choice[i] = (bits >> i & 1) != 0;
    }
    co_yield round;
}

Rounds dropGroups(const Field& field, const Ledger& ledger, Random& random)
{
    Choice current(field.size, true);
    if (!ledger.verdictOf(current).meetsGoal() && ledger.leaders().smallest())
        current = ledger.leaders().smallest()->choice;
    for (auto division = divisions.begin(); division != divisions.end();) {
        const std::size_t before = countOf(current);
        std::vector<Group> waiting = groupsOf(field, current, *division);
        // Among equals, neighbours should not come together: they often stand in for each other.
        shuffle(waiting, random);
        while (!waiting.empty()) {
            const auto end = waiting.begin() + std::min<std::ptrdiff_t>(mostMoves, std::ssize(waiting));
            std::vector<Group> groups(waiting.begin(), end);
            waiting.erase(waiting.begin(), end);
            Round round = withoutEach(current, groups);
            co_yield round;
            keepSpare(groups, current, ledger);
            round = withoutFirst(current, groups);
            co_yield round;
            for (const Proposal& proposal : round) {
                if (ledger.verdictOf(proposal.choice).meetsGoal())
                    current = proposal.choice;
            }
            std::erase_if(groups, [&](const Group& group) { return !current[group.front()]; });
            waiting.insert(waiting.end(), groups.begin(), groups.end());
        }
        if (countOf(current) == before || division->kind == Division::Kind::Singles)
            ++division;
    }
}

Rounds exchangeSensors(const Field& field, const Ledger& ledger, Random& random)
{
    if (!ledger.leaders().smallest())
        co_return;
    Choice current = ledger.leaders().smallest()->choice;
    std::size_t record = countOf(current);
    // A sensor that has just changed rests for a few steps, or the next step would undo the last.
    std::vector<std::size_t> restsUntil(field.size, 0);
    const std::size_t patience = 8 * field.size;
    for (std::size_t step = 0, end = patience; step < end && record > field.fewest; ++step) {
        const bool drops = countOf(current) >= record;
        Group movable;
        for (std::size_t i = 0; i < field.size; ++i) {
            if (current[i] == drops && restsUntil[i] <= step)
                movable.push_back(i);
        }
        if (movable.empty())
            continue;
        shuffle(movable, random);
        movable.resize(std::min(movable.size(), mostMoves));
        const Round round = flipsOf(current, movable);
        co_yield round;
        const auto best = std::ranges::min_element(round, [&](const Proposal& a, const Proposal& b) {
            return ledger.verdictOf(a.choice).beats(ledger.verdictOf(b.choice));
        });
        current = best->choice;
        restsUntil[movable[best - round.begin()]] = step + 2 + random.below(6);
        if (ledger.verdictOf(current).meetsGoal() && countOf(current) < record) {
            record = countOf(current);
            end = step + patience;
        }
    }
}

Rounds addFallbacks(const Ledger& ledger)
{
    const Trial* small = ledger.leaders().smallest();
    const std::size_t most = small ? 3 * countOf(small->choice) : 0;
    Round round;
    while (small) {
        const Trial* large = ledger.leaders().smallest(countOf(small->choice) + 1);
        for (std::size_t size = fallbackSize(countOf(small->choice));
             large && size <= most && fallbackSize(size) <= countOf(large->choice); size = fallbackSize(size))
            round.push_back({between(small->choice, large->choice, size), QStringLiteral("adding back")});
        small = large;
    }
    co_yield round;
}

} // namespace simwright::study::layout
