#pragma once

#include "core/logs/LogLoader.h"

namespace simwright::testing {

/// Reads `content` with the table reader.
LoadedLog readTable(const QByteArray& content, const QJsonObject& options = {});

/// Every sample, as in "range (cm): 0.1=12 0.2=inf 0.3=_ | ...", where _ is not sent.
QString samplesOf(const LoadedLog& log);

QString warningsOf(const LoadedLog& log);

/// Exact decimal seconds with no trailing zeros.
QString secondsText(Time time);

} // namespace simwright::testing
