#include "Dialect.h"

#include "Names.h"
#include "Sample.h"

#include <QRegularExpression>

namespace simwright::table {
namespace {

using Row = Sample::Row;

/// The texts of a row that may be a header, made to line up with the table's columns where spaces part both.
QStringList titlesIn(const Row& row, const Sample& sample, const Row& firstData)
{
    QStringList titles;
    for (const std::string_view cell : row.cells)
        titles.append(fieldText(cell).simplified());
    const auto width = static_cast<qsizetype>(sample.width());
    while (titles.size() > width && titles.last().isEmpty())
        titles.removeLast();
    // R writes no name over its quoted row numbers.
    if (titles.size() + 1 == width && firstData.line->text.starts_with("\"1\""))
        titles.prepend(QString());
    if (sample.delimiter() != ' ')
        return titles;

    static const QRegularExpression gap(R"( {2,}|\t+)");
    if (const QStringList aligned = fieldText(trimmed(row.line->text)).split(gap);
        titles.size() > width && aligned.size() == width)
        return aligned;
    for (qsizetype i = titles.size() - 1; i > 0 && titles.size() > width; --i) {
        if (titles[i].startsWith('(') || titles[i].startsWith('[')) {
            const QString unit = titles.takeAt(i);
            titles[i - 1] += ' ' + unit;
        }
    }
    // One name may stand over both a date and its time of day.
    for (qsizetype i = 0; titles.size() + 1 == width && i < titles.size(); ++i) {
        if (const auto stamp = Stamp::parse(firstData.cells[i]); stamp && !stamp->timeOfDay)
            titles.insert(i, QString());
    }
    return titles;
}

TimeHint strongestHint(const QStringList& titles, bool countBareUnits)
{
    TimeHint strongest = TimeHint::None;
    for (qsizetype i = 0; i < titles.size() && strongest != TimeHint::Strong; ++i) {
        const QString& title = titles[i];
        if (countBareUnits || !isBareUnit(title))
            strongest = std::max(strongest, timeHint(ColumnTitle::parse(title)));
    }
    return strongest;
}

bool areUnits(const QStringList& titles)
{
    return 2 * std::ranges::count_if(titles, isBareUnit) >= titles.size() - titles.count(QString()) &&
           strongestHint(titles, false) != TimeHint::Strong;
}

/// Finds the header among the rows of a sample.
class HeaderSearch {
public:
    HeaderSearch(const Sample& sample, std::size_t firstData) : sample_(sample), firstData_(firstData) {}

    QStringList titles(std::size_t index) const
    {
        return titlesIn(sample_.rows()[index], sample_, sample_.rows()[firstData_]);
    }

    std::optional<std::size_t> find() const
    {
        // Metadata that looks like rows of the table may stand above the header, but only a few.
        constexpr std::size_t mostRowsAbove = 5;
        constexpr std::size_t mostRowsBetween = 200;
        std::optional<std::size_t> best;
        int bestScore = 0;
        for (std::size_t i = firstData_ - std::min(firstData_, mostRowsBetween); i < firstData_; ++i) {
            if (const int score = scoreOf(i); score > 0 && score >= bestScore)
                std::tie(best, bestScore) = std::pair(i, score);
        }
        const std::size_t end = std::min(firstData_ + mostRowsAbove + 1, sample_.rows().size() - 1);
        for (std::size_t i = firstData_; bestScore < namesTime && i < end; ++i) {
            if (!sample_.rows()[i].line->isComment && scoreOf(i) >= namesTime + allText)
                return i;
        }
        return best;
    }

    bool findsTimeName() const
    {
        const std::optional<std::size_t> header = find();
        return header && scoreOf(*header) >= namesTime &&
               titles(*header).size() == static_cast<qsizetype>(sample_.width());
    }

    /// A row right above the table that names a time, yet has the wrong number of cells.
    bool hasMisfitAbove() const
    {
        if (firstData_ == 0 || sample_.delimiter() == ' ')
            return false;
        const Row& row = sample_.rows()[firstData_ - 1];
        return !row.line->isComment && row.dataCount() == 0 && row.filledWidth() > 1 &&
               strongestHint(titles(firstData_ - 1), true) == TimeHint::Strong;
    }

private:
    static constexpr int namesTime = 8;
    static constexpr int allText = 4;

    int scoreOf(std::size_t index) const
    {
        const Row& row = sample_.rows()[index];
        const QStringList texts = titles(index);
        const auto count = static_cast<std::size_t>(texts.size());
        const TimeHint hint = strongestHint(texts, false);
        const bool isStrong = hint == TimeHint::Strong;
        // Writers may leave out a row's empty last cells, or end each row with a delimiter.
        const bool fits =
            count == sample_.width() ||
            (count > sample_.width() ? isStrong && sample_.delimiter() != ' ' && sample_.width() > 1
                                     : count >= sample_.filledWidth());
        if (!fits || std::ranges::all_of(row.cells, looksLikeErrorCode))
            return 0;
        if (row.line->isComment)
            return isStrong && row.dataCount() == 0 ? 3 : 0;
        // Columns may be named by number, as a scan's are by angle.
        if (row.dataCount() > 0)
            return isStrong && (row.dataCount() > 1 || index + 1 == firstData_) && !hasStamp(row) ? 2 : 0;
        if (areUnits(texts))
            return 1;
        // A title that a spreadsheet padded with empty cells.
        if (row.filledWidth() == 1 && sample_.filledWidth() > 1 && !isStrong)
            return 0;
        return allText + (isStrong ? namesTime : static_cast<int>(hint));
    }

    static bool hasStamp(const Row& row)
    {
        return std::ranges::any_of(row.cells,
                                   [](std::string_view cell) { return Stamp::parse(cell).has_value(); });
    }

    const Sample& sample_;
    std::size_t firstData_;
};

Sample bestSample(std::span<const SampleLine> lines, const Options& options)
{
    if (options.delimiter)
        return {lines, *options.delimiter};
    std::optional<Sample> best;
    std::pair<bool, double> bestFit;
    for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
        Sample sample(lines, delimiter);
        double score = sample.score();
        // Under a single name, "12,5" is one number.
        if (options.rateHz && sample.width() == 1 && sample.rows().front().dataCount() == 0 &&
            lines.front().text.find(',') == std::string::npos)
            score *= 2.5;
        const std::size_t firstData = sample.firstTableRow(0);
        const bool fitsHeader = sample.width() > 1 && firstData < sample.rows().size() &&
                                HeaderSearch(sample, firstData).findsTimeName();
        if (const std::pair fit(fitsHeader, score); !best || fit > bestFit) {
            best = std::move(sample);
            bestFit = fit;
        }
    }
    return std::move(*best);
}

/// Appends the units in the row below the header to the titles. False if that row holds none.
bool addUnits(const Row& row, const QStringList& units, QStringList& titles)
{
    if (row.dataCount() > 0 || units.size() > titles.size() || std::ranges::none_of(units, isBareUnit))
        return false;
    static const QRegularExpression decoration(R"(^[(\[]|[)\]]$|^(-|units?)$)");
    for (qsizetype i = 0; i < units.size(); ++i) {
        const QString unit = QString(units[i]).remove(decoration);
        if (!unit.isEmpty() && !titles[i].isEmpty() && ColumnTitle::parse(titles[i]).unit.isEmpty())
            titles[i] += " (" + unit + ')';
    }
    return true;
}

} // namespace

Dialect detectDialect(const QString& file, const Options& options)
{
    const qint64 givenLine = options.headerLine.value_or(0);
    const std::vector<SampleLine> lines = readSample(file, givenLine);
    if (givenLine > 0 && (lines.empty() || lines.front().number != givenLine))
        throw InputError(file, linePlace(givenLine),
                         "the option header_line names a line that holds nothing");
    if (lines.empty())
        throw InputError(file, {}, "the file is empty");

    const Sample sample = bestSample(lines, options);
    const std::vector<Row>& rows = sample.rows();
    const std::size_t firstData = sample.firstTableRow(givenLine > 0 ? 1 : 0);
    if (firstData == rows.size())
        throw InputError(file, {}, "it holds no rows of numbers");

    const HeaderSearch search(sample, firstData);
    std::optional<std::size_t> header;
    if (givenLine > 0)
        header = 0;
    else if (!options.headerLine)
        header = search.find();
    if (!header && !options.headerLine && search.hasMisfitAbove()) {
        throw InputError(
            file, linePlace(rows[firstData].line->number),
            QStringLiteral("the rows have %1 fields, but the header has %2. Quote numbers with a "
                           "decimal comma, or set the option delimiter or header_line")
                .arg(sample.width())
                .arg(rows[firstData - 1].filledWidth()));
    }

    Dialect dialect{sample.delimiter()};
    if (header) {
        dialect.titles = search.titles(*header);
        dialect.headerLine = rows[*header].line->number;
        if (const std::size_t below = *header + 1;
            addUnits(rows[below], search.titles(below), dialect.titles))
            dialect.unitsLine = rows[below].line->number;
    }
    dialect.titles.resize(std::max(dialect.titles.size(), static_cast<qsizetype>(sample.width())));
    dialect.leastCells = sample.filledWidth();
    // With a time column for each signal, the later signals may end early.
    if (const qsizetype again = dialect.titles.indexOf(dialect.titles.first(), 2);
        again > 0 && !dialect.titles.first().isEmpty())
        dialect.leastCells = std::min(dialect.leastCells, static_cast<std::size_t>(again));
    return dialect;
}

} // namespace simwright::table
