#include "app/cli/Console.h"
#include "app/cli/Inputs.h"
#include "core/logs/ChannelStatistics.h"

namespace simwright::cli {

ExitStatus describeLog(const Context& context, const LogArguments& arguments)
{
    const LoadedLog log = openLog(context, arguments);
    QJsonArray channels;
    std::vector<QStringList> rows{
        {"channel", "unit", "width", "count", "no return", "min", "max", "mean", "start s", "end s"}};
    for (const SignalPtr& signal : log.store->all()) {
        const ChannelInfo& info = signal->info();
        const ChannelStatistics figures = statisticsOf(*signal);
        const double start = figures.samples > 0 ? toSeconds(figures.start) : notSent;
        const double end = figures.samples > 0 ? toSeconds(figures.end) : notSent;
        channels.append(QJsonObject{{"name", info.name},
                                    {"unit", info.unit},
                                    {"width", info.width},
                                    {"count", static_cast<qint64>(figures.samples)},
                                    {"no_return_count", static_cast<qint64>(figures.noReturns)},
                                    {"min", jsonNumber(figures.minimum)},
                                    {"max", jsonNumber(figures.maximum)},
                                    {"mean", jsonNumber(figures.mean())},
                                    {"start_s", jsonNumber(start)},
                                    {"end_s", jsonNumber(end)}});
        rows.push_back({info.name, info.unit, QString::number(info.width), QString::number(figures.samples),
                        QString::number(figures.noReturns), shortNumber(figures.minimum),
                        shortNumber(figures.maximum), shortNumber(figures.mean()), shortNumber(start),
                        shortNumber(end)});
    }
    if (!context.json) {
        printTable(rows);
        return Done;
    }
    QJsonArray skipped;
    std::ranges::copy(log.skippedLines, std::back_inserter(skipped));
    printJson({{"channels", channels},
               {"warnings", problemTexts(log.warnings)},
               {"skipped_lines", skipped},
               {"reader", log.reader},
               {"detected", log.detected}});
    return Done;
}

} // namespace simwright::cli
