#pragma once

#include <simwright/Channel.h>

#include <QDate>

#include <optional>
#include <string_view>

namespace simwright::nmea {

/// One line of NMEA 0183. It points into that line.
class Sentence {
public:
    explicit Sentence(std::string_view line);

    /// Why the line is no sound sentence, or null.
    const char* flaw() const { return flaw_; }
    bool hasChecksum() const { return hasChecksum_; }
    /// Without the talker, such as "GGA". Empty for a maker's own sentences.
    std::string_view type() const;
    /// Seconds that a recorder put before the sentence, as in "[12.5] $...".
    std::optional<Time> arrival() const { return arrival_; }

    // Fields count from 1. Those that are missing, empty or malformed are empty, or not sent.
    std::string_view text(std::size_t field) const { return field < fields_.size() ? fields_[field] : ""; }
    double number(std::size_t field) const;
    /// From "dddmm.mmm" and the hemisphere in the next field.
    double degrees(std::size_t field) const;
    std::optional<Time> timeOfDay() const;
    QDate date() const;

private:
    std::vector<std::string_view> fields_;
    std::optional<Time> arrival_;
    const char* flaw_ = nullptr;
    bool hasChecksum_ = false;
};

} // namespace simwright::nmea
