#include "SectionReader.h"

namespace simwright::table {

SectionReader::SectionReader(Section section, const QString& file, const Options& options, LogSink& sink)
    : section_(std::move(section)),
      file_(file),
      sink_(sink),
      skipsGlued_(options.settings.flag("skip_glued")),
      continuesClock_(options.settings.text("clock_resets") == "continue"),
      timeline_(section_.clock.isTimeOfDay())
{
    for (Row& row : queue_) {
        row.readings.resize(section_.values.size());
        row.numbers.resize(section_.values.size());
    }
}

SectionReader::Outcome SectionReader::read(const Cells& cells, qint64 line, bool afterBanner)
{
    const Clock& clock = section_.clock;
    std::optional<Time> time = clock.read(cells, line);
    if (!time) {
        const auto isEmpty = [&](const ValueColumn& column) { return isAbsent(cells[column.index()]); };
        return std::ranges::all_of(section_.values, isEmpty) ? Outcome::Empty : Outcome::NoTime;
    }
    if (section_.nameColumn && cells[*section_.nameColumn].empty())
        return Outcome::NoName;

    if (waiting_ == queue_.size())
        releaseFront();
    Row& row = queued(waiting_);
    row.line = line;
    row.afterBanner = afterBanner;
    if (!readValues(cells, row))
        return Outcome::Text;
    row.source = sourceOf(cells, line);
    if (clock.isRate() && !(time = clock.timeOfRow(sources_[row.source].rows++)))
        throw InputError(file_, linePlace(line), "the option rate_hz is too low for this many rows");
    row.time = clock.isTimeOfDay() ? days_.place(*time) : *time;
    ++waiting_;
    return Outcome::Read;
}

bool SectionReader::readValues(const Cells& cells, Row& row)
{
    textColumns_.clear();
    for (std::size_t i = 0; i < section_.values.size(); ++i) {
        const ValueColumn& column = section_.values[i];
        const ValueColumn::Cell cell = column.read(cells[column.index()], row.line, sink_);
        row.readings[i] = cell.reading;
        row.numbers[i] = cell.number;
        if (cell.isText)
            textColumns_.push_back(i);
    }
    if (!textColumns_.empty() && isBanner(cells, row))
        return false;
    for (const std::size_t i : textColumns_) {
        ValueColumn& column = section_.values[i];
        column.noteText(cells[column.index()], row.line, sink_);
    }
    return true;
}

/// One word beside a sound time is an error code. Several words, or any with no time to vouch for them, are
/// a banner unless they look like codes.
bool SectionReader::isBanner(const Cells& cells, const Row& row) const
{
    if (std::ranges::any_of(row.readings, isValue))
        return false;
    const auto textOf = [&](std::size_t i) { return cells[section_.values[i].index()]; };
    const std::string_view first = textOf(textColumns_.front());
    if (std::ranges::all_of(textColumns_, [&](std::size_t i) { return looksLikeErrorCode(textOf(i)); }))
        return false;
    const auto differs = [&](std::size_t i) { return textOf(i) != first; };
    return section_.clock.isRate() || std::ranges::any_of(textColumns_, differs) ||
           std::ranges::count(first, ' ') > 1;
}

std::size_t SectionReader::sourceOf(const Cells& cells, qint64 line)
{
    constexpr std::size_t mostSources = 10'000;
    if (!section_.nameColumn && !sources_.empty())
        return 0;
    const std::string_view name = section_.nameColumn ? cells[*section_.nameColumn] : "";
    const std::string_view unit = section_.unitColumn ? cells[*section_.unitColumn] : "";
    // A sensor that changes its unit gets a new channel, but a row that leaves the unit out does not.
    const std::string key = std::string(name).append("\n").append(unit);
    if (const auto known = sourcesByName_.lower_bound(key);
        known != sourcesByName_.end() && (unit.empty() ? known->first.starts_with(key) : known->first == key))
        return known->second;
    if (sources_.size() == mostSources) {
        throw InputError(file_, linePlace(line),
                         "the rows name more than 10000 sensors. Set the option name_column to another "
                         "column, or to none");
    }
    const std::vector<ChannelInfo> channels = section_.channels(fieldText(name), fieldText(unit));
    const std::size_t width = section_.values.size();
    sources_.push_back({channels, StreamWriter(sink_, channels, section_.clock.ticksInSeconds()),
                        std::vector(width, notSent), std::vector<SentinelWatch>(width)});
    return sourcesByName_[key] = sources_.size() - 1;
}

void SectionReader::releaseFront()
{
    const Row& row = queued(0);
    front_ = (front_ + 1) % queue_.size();
    --waiting_;
    if (skipsGlued_ && holdsGlued(row)) {
        sink_.skip(row.line, "two readings are glued together");
        return;
    }
    Source& source = sources_[row.source];
    for (std::size_t i = 0; i < row.numbers.size(); ++i) {
        if (isValue(row.numbers[i])) {
            source.lastNumbers[i] = row.numbers[i];
            source.watches[i].add(row.numbers[i]);
        }
    }
    if (timeline_.stepsBack(row.source, row.time))
        handleStepBack(row);
    source.writer.append(timeline_.place(row.source, row.time), row.readings);
}

bool SectionReader::holdsGlued(const Row& row)
{
    const std::vector<double>& lastNumbers = sources_[row.source].lastNumbers;
    for (std::size_t i = 0; i < lastNumbers.size(); ++i) {
        const double number = row.numbers[i];
        const double before = lastNumbers[i];
        if (!mayBeGlued(number, before))
            continue;
        // The next line may be glued too, but after three large numbers the signal has truly stepped.
        double after = notSent;
        for (std::size_t place = 0, looked = 0; place < waiting_ && looked < 3; ++place) {
            if (const Row& next = queued(place); next.source == row.source && isValue(next.numbers[i])) {
                after = next.numbers[i];
                looked += mayBeGlued(number, after) ? 3 : 1;
            }
        }
        if (isGlued(number, before, after))
            return true;
    }
    return false;
}

void SectionReader::handleStepBack(const Row& row)
{
    std::array<Time, std::tuple_size_v<decltype(queue_)>> ahead{};
    for (std::size_t place = 0; place < waiting_; ++place)
        ahead[place] = queued(place).time;
    const bool reachesEnd = waiting_ + 1 < queue_.size();
    if (continuesClock_ &&
        timeline_.isRestart(row.source, row.time, row.afterBanner, std::span(ahead).first(waiting_),
                            reachesEnd) &&
        timeline_.restart(row.time)) {
        sink_.note(row.line,
                   QStringLiteral("the clock resets, as after a reboot, so the rows from here continue after "
                                  "the last time. The option clock_resets=sort keeps their times"));
    } else {
        sink_.note(row.line, QStringLiteral("a row is out of order, and is sorted by its time"));
    }
}

void SectionReader::noteSentinels(const Source& source) const
{
    std::size_t first = 0;
    for (const ChannelInfo& channel : source.channels) {
        std::map<double, std::size_t> counts;
        for (std::size_t i = first; i < first + channel.width; ++i) {
            for (const auto& [value, count] : source.watches[i].suspects())
                counts[value] += count;
        }
        if (section_.values[first].hasNoReturns())
            counts.clear();
        for (const auto& [value, count] : counts) {
            sink_.note(
                0, QStringLiteral("'%1' leaps to %2 in %3 of its readings. If that means no return, set the "
                                  "option no_return=%2")
                       .arg(channel.name, QString::number(value), QString::number(count)));
        }
        first += channel.width;
    }
}

void SectionReader::finish()
{
    while (waiting_ > 0)
        releaseFront();
    for (Source& source : sources_) {
        if (source.writer.finish())
            sink_.note(
                0, "the clock ticks in whole seconds, so the rows of each second are spread evenly over it");
        noteSentinels(source);
    }
    if (days_.passedMidnight())
        sink_.note(0, "the time of day passes midnight, and is counted on from the first day");
}

} // namespace simwright::table
