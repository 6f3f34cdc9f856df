#pragma once

#include "Numbers.h"
#include "Stamps.h"

#include <simwright/Settings.h>

namespace simwright::table {

Schema optionSchema();

/// The options that steer detection. One that is empty is left to the reader.
struct Options {
    explicit Options(const Settings& values);

    Settings settings;
    std::optional<char> delimiter;
    std::optional<DecimalMark> decimal;
    /// 0: there is no header.
    std::optional<qint64> headerLine;
    std::optional<Time> timeUnit;
    std::optional<DateOrder> dateOrder;
    std::optional<double> rateHz;
};

// How the options spell their values.
QString choiceFor(char delimiter);
QString choiceFor(DecimalMark mark);
QString choiceFor(DateOrder order);
QString choiceFor(Time unit);

} // namespace simwright::table
