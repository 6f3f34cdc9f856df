#include "core/run/AttachedLogs.h"

#include "core/scenario/Path.h"
#include "core/scenario/ScenarioSchema.h"

namespace simwright {

LogSource sourceOf(const Settings& entry)
{
    if (entry.text("file").isEmpty())
        throw InputError(entry.problem("file", "no file is given"));
    return {entry.text("file"), entry.text("reader"), entry.value("options").toObject()};
}

Time offsetOf(const Settings& entry, const SignalStore& log)
{
    const std::optional<TimeSpan> span = log.span();
    return fromSeconds(entry.number("offset_s")) -
           (span && entry.text("align") == "start" ? span->start : Time{});
}

ComparisonRequest comparisonRequestOf(const Settings& entry, const SignalStore& log)
{
    ComparisonRequest request;
    for (const Settings& pair : entry.list("pairs")) {
        request.pairs.push_back({pair.text("id").isEmpty() ? toId(pair.text("real")) : pair.text("id"),
                                 pair.text("real"), pair.text("sim"), pair.number("tolerance"),
                                 pair.number("time_scale"), pair.text("real_unit")});
    }
    request.alignment = entry.text("align") == "signal" ? Alignment::Signal : Alignment::Offset;
    request.offset = offsetOf(entry, log);
    request.realFile = entry.text("file");
    request.simFile = entry.problem({}, {}).file;
    return request;
}

std::optional<AttachedLog> attachLog(const Settings& scenario, const QString& id, HostServices& services)
{
    for (const Settings& entry : scenario.list(paths::logs)) {
        if (entry.text("id") != id)
            continue;
        const LogSource source = sourceOf(entry);
        const auto log = services.load(source);
        return AttachedLog{log->store, offsetOf(entry, *log->store), source.file, Resources::keyOf(source)};
    }
    return std::nullopt;
}

void addMetrics(const Comparison& comparison, std::map<QString, double>& metrics)
{
    for (const PairResult& result : comparison.pairs) {
        const QString prefix = "compare." + result.pair.id + '.';
        for (const auto& [name, value] : namedFigures(result.figures))
            metrics[prefix + name] = value;
        metrics[prefix + "offset_s"] = toSeconds(comparison.offset);
    }
}

} // namespace simwright
