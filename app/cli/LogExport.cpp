#include "app/cli/Inputs.h"
#include "core/logs/CsvExport.h"
#include "core/scenario/AtomicFile.h"

namespace simwright::cli {

ExitStatus exportLog(const Context& context, const LogArguments& arguments, const QString& output)
{
    if (!output.endsWith(".csv", Qt::CaseInsensitive))
        throw InputError(output, {}, "logs are exported as CSV, so the name must end in .csv");
    refuseOverwriting(output, {arguments.file});
    const LoadedLog log = openLog(context, arguments);
    std::vector<ExportedSignal> columns;
    for (const SignalPtr& signal : log.store->all())
        columns.push_back({signal});
    writeAtomically(output, [&](QIODevice& device) { writeSignalsCsv(device, columns); });
    return reportWritten(context, output);
}

} // namespace simwright::cli
