#include "Dialect.h"

namespace simwright::table {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Takes a terminal's stamp off the front of `line`. Empty if there is none.
std::string_view takeLeadingStamp(std::string_view& line)
{
    const bool bracketed = line.starts_with('[');
    const std::string_view closer = bracketed ? "]" : " -> ";
    constexpr std::size_t longestArrowStamp = 32;
    if (!bracketed && (line.size() < 3 || (line[2] != ':' && line[1] != ':')))
        return {};
    const std::size_t end = (bracketed ? line : line.substr(0, longestArrowStamp)).find(closer);
    if (end == npos)
        return {};
    std::string_view stamp = trimmed(line.substr(bracketed, end - bracketed));
    const std::string_view rest = trimmed(line.substr(end + closer.size()));
    if (bracketed && (rest.empty() || rest == ",") && stamp.find(',') != npos) {
        line = stamp; // A whole row in brackets: [0.1, 25]
        return {};
    }
    if (stamp.empty() || !isDigit(stamp.front()))
        return {};
    // A last word may tell the direction or the level: R, TX, INFO.
    if (const std::size_t space = stamp.rfind(' '); space != npos) {
        const std::string_view word = stamp.substr(space + 1);
        if (isLetter(word.front()) && !isClockSuffix(word))
            stamp = trimmed(stamp.substr(0, space));
    }
    line = rest;
    return stamp;
}

/// Between spaces, "1:05:00 PM" is still one cell.
void joinClockSuffixes(Cells& cells)
{
    for (std::size_t i = 1; i < std::min<std::size_t>(cells.size(), 4); ++i) {
        std::string_view& clock = cells[i - 1];
        while (i < cells.size() && !cells[i].empty() && !isDigit(cells[i].front()) &&
               clock.find(':') != npos && isClockSuffix(cells[i])) {
            clock = {clock.data(), cells[i].data() + cells[i].size()};
            cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

} // namespace

std::optional<std::string_view> commentText(std::string_view line)
{
    if (line.empty() || isDigit(line.front()))
        return std::nullopt;
    line = trimmed(line);
    if (!line.starts_with('#') && !line.starts_with('%') && !line.starts_with("//"))
        return std::nullopt;
    for (const std::string_view spreadsheetError :
         {"#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NAME?"}) {
        if (line.starts_with(spreadsheetError))
            return std::nullopt;
    }
    return line.substr(std::min(line.find_first_not_of("#%/"), line.size()));
}

void splitRow(std::string_view line, char delimiter, Cells& cells)
{
    if (const std::size_t hash = line.find('#'); hash != npos && hash > 0) {
        if (line.substr(hash - 1).starts_with(" # ") && line.find('"', hash) == npos &&
            isDigit(trimmed(line).front()))
            line = line.substr(0, hash);
    }
    const std::string_view stamp = takeLeadingStamp(line);
    if (!stamp.empty() && line.starts_with(delimiter))
        line.remove_prefix(1);
    splitFields(line, delimiter, cells);
    if (delimiter == ' ')
        joinClockSuffixes(cells);
    if (!stamp.empty())
        cells.insert(cells.begin(), stamp);
}

bool DelimitedRows::next()
{
    while (const std::optional<std::string_view> line = lines_.nextRecord()) {
        const qint64 number = lines_.lineNumber();
        if (number == dialect_.headerLine || number == dialect_.unitsLine || commentText(*line) ||
            (number == 1 && line->starts_with("sep=")))
            continue;
        splitRow(*line, dialect_.delimiter, cells_);
        if (std::ranges::all_of(cells_, &std::string_view::empty))
            continue;
        flaw_ = findFlaw();
        if (!flaw_)
            cells_.resize(dialect_.titles.size());
        return true;
    }
    return false;
}

const char* DelimitedRows::findFlaw() const
{
    if (lines_.lineNumber() < dialect_.headerLine)
        return "text above the header";
    if (cells_.size() < dialect_.leastCells)
        return lines_.lineEnded() ? "fewer fields than the table has" : "the last line is cut short";
    for (auto extra = static_cast<std::size_t>(dialect_.titles.size()); extra < cells_.size(); ++extra) {
        if (!cells_[extra].empty())
            return "more fields than the table has";
    }
    return nullptr;
}

} // namespace simwright::table
