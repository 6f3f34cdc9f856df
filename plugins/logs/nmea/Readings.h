#pragma once

#include "Sentence.h"

#include <simwright/LogReader.h>

#include <map>

namespace simwright::nmea {

/// Gathers what a log's sentences say, and at the end gives each quantity a clock and a channel.
class Readings {
public:
    void add(const Sentence& sentence);
    /// Throws InputError if nothing tells the time.
    void write(const QString& file, const Settings& options, LogSink& sink) const;

private:
    struct Sample {
        /// How many clock readings came before it.
        std::size_t epoch = 0;
        std::optional<Time> arrival;
        std::vector<double> values;
    };
    using Samples = std::vector<Sample>;

    void advanceClock(const Sentence& sentence);
    std::vector<Time> timesOf(const Samples& samples, const QString& file, double rateHz) const;

    /// From the first midnight.
    std::vector<Time> epochs_;
    /// The Unix time of that midnight.
    std::optional<Time> midnight_;
    /// By the index of their form.
    std::map<std::size_t, Samples> samples_;
};

} // namespace simwright::nmea
