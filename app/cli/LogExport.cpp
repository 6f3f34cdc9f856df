#include "app/cli/Inputs.h"
#include "core/logs/CsvExport.h"
#include "core/logs/McapExport.h"
#include "core/scenario/AtomicFile.h"

namespace simwright::cli {

ExitStatus exportLog(const Context& context, const LogArguments& arguments, const QString& output)
{
    const bool isMcap = output.endsWith(".mcap", Qt::CaseInsensitive);
    if (!isMcap && !output.endsWith(".csv", Qt::CaseInsensitive))
        throw InputError(output, {}, "the name must end in .csv or .mcap");
    refuseOverwriting(output, {arguments.file});
    const LoadedLog log = openLog(context, arguments);
    std::vector<ExportedSignal> columns;
    for (const SignalPtr& signal : log.store->all())
        columns.push_back({signal});
    writeAtomically(output, [&](QIODevice& device) {
        if (isMcap)
            writeSignalsMcap(device, log.store->all());
        else
            writeSignalsCsv(device, columns);
    });
    return reportWritten(context, output);
}

} // namespace simwright::cli
