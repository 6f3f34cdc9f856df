#pragma once

#include "app/cli/Commands.h"

namespace simwright::cli {

struct RecordArguments {
    /// "serial:DEVICE", "udp:[ADDRESS:]PORT" or "file:PATH".
    QString source;
    int baud = 9600;
    /// "own" or "arrival". Empty: a file's own, and arrival on a port.
    QString time;
    /// Each is 0 for no limit.
    double seconds = 0;
    qint64 lines = 0;
};

/// Writes lines as they arrive, until a limit is reached, the source goes or the user interrupts.
ExitStatus recordLog(const Context& context, const RecordArguments& arguments, const QString& output);

} // namespace simwright::cli
