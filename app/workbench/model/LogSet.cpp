#include "app/workbench/model/LogSet.h"

#include "core/run/AttachedLogs.h"

#include <simwright/Units.h>

namespace simwright {
namespace {

constexpr int compareDelayMs = 40;
constexpr int liveCompareDelayMs = 500;

/// Compares the pairs whose simulated channel the run has. Null if that leaves none.
std::shared_ptr<const Comparison> compareWith(const OpenLog& log,
                                              const std::shared_ptr<const RunRecord>& record)
{
    if (!log.log || !record)
        return nullptr;
    ComparisonRequest request = log.request;
    std::erase_if(request.pairs, [&](const ChannelPair& pair) {
        const Signal* sim = record->store().find(pair.sim);
        return !sim || sim->size() == 0;
    });
    if (request.pairs.empty())
        return nullptr;
    return std::make_shared<Comparison>(compare(*log.log->store, record->store(), request));
}

} // namespace

LogSet::LogSet(Document& document, RunController& run, Resources& resources)
    : document_(document), run_(run), resources_(resources)
{
    compareTimer_.setSingleShot(true);
    connect(&compareTimer_, &QTimer::timeout, this, &LogSet::compareNow);
    connect(&document, &Document::replaced, this, [this] {
        entries_ = QJsonValue::Null;
        logs_.clear();
    });
    connect(&document, &Document::changed, this, [this] {
        if (std::exchange(entries_, document_.json()[paths::logs]) != entries_)
            sync();
    });
    connect(&run, &RunController::recordChanged, this, [this] {
        comparing_.cancel();
        for (OpenLog& log : logs_) {
            log.comparison.reset();
            log.comparisonError.reset();
        }
        emit compared();
        compareSoon();
    });
    for (const auto signal : {&RunController::advanced, &RunController::pinChanged})
        connect(&run, signal, this, &LogSet::compareSoon);
    connect(&loading_, &Job::failed, this, &LogSet::failLoading);
    connect(&loading_, &Job::progressed, this, [this](double share) {
        if (const OpenLog* log = find(loadingId_))
            emit loadProgressed(log->source.file, share);
    });
}

const OpenLog* LogSet::find(const QString& id) const
{
    const auto found = std::ranges::find(logs_, id, &OpenLog::id);
    return found == logs_.end() ? nullptr : &*found;
}

bool LogSet::isBusy() const
{
    return isLoading() || comparing_.isRunning() || compareTimer_.isActive();
}

void LogSet::sync()
{
    std::vector<OpenLog> synced;
    for (const Settings& entry : document_.entries(paths::logs)) {
        OpenLog log{entry.text("id"),
                    {entry.text("file"), entry.text("reader"), entry.value("options").toObject()}};
        const OpenLog* before = find(log.id);
        if (before && Resources::keyOf(before->source) == Resources::keyOf(log.source))
            log = *before;
        else if (log.source.file.isEmpty())
            log.loadError = entry.problem("file", tr("no file is given"));
        else
            log.log = resources_.logAtHand(log.source);
        if (log.log) {
            log.request = comparisonRequestOf(entry, *log.log->store);
            log.offset = log.request.offset;
        }
        synced.push_back(std::move(log));
    }
    logs_ = std::move(synced);
    comparing_.cancel();
    loadNext();
    compareSoon();
    emit changed();
}

void LogSet::loadNext()
{
    const auto next =
        std::ranges::find_if(logs_, [](const OpenLog& log) { return !log.log && !log.loadError; });
    if (next == logs_.end()) {
        loading_.cancel();
        return;
    }
    loadingId_ = next->id;
    loading_.start([&resources = resources_, source = next->source](
                       const Progress& progress) { return resources.log(source, progress); },
                   [this](const std::shared_ptr<const LoadedLog>& loaded) {
                       std::ranges::find(logs_, loadingId_, &OpenLog::id)->log = loaded;
                       sync();
                   });
}

void LogSet::cancelLoading()
{
    if (const OpenLog* log = find(loadingId_); log && isLoading())
        failLoading({log->source.file, {}, tr("reading was cancelled")});
}

void LogSet::failLoading(const Problem& problem)
{
    std::ranges::find(logs_, loadingId_, &OpenLog::id)->loadError = problem;
    sync();
}

void LogSet::compareSoon()
{
    if (!compareTimer_.isActive() && !logs_.empty())
        compareTimer_.start(run_.isPlaying() ? liveCompareDelayMs : compareDelayMs);
}

void LogSet::compareNow()
{
    if (comparing_.isRunning()) {
        compareSoon();
        return;
    }
    const auto work = [logs = logs_, record = run_.record(), pinned = run_.pinned()](const Progress&) {
        std::vector<OpenLog> results = logs;
        for (OpenLog& log : results) {
            log.comparison = log.pinnedComparison = nullptr;
            log.comparisonError.reset();
            try {
                log.comparison = compareWith(log, record);
                log.pinnedComparison = compareWith(log, pinned);
            } catch (const std::exception&) {
                log.comparisonError = currentProblem();
            }
            if (log.comparison)
                log.offset = log.comparison->offset;
        }
        return results;
    };
    comparing_.start(work, [this](const std::vector<OpenLog>& results) {
        const bool moved = !std::ranges::equal(logs_, results, {}, &OpenLog::offset, &OpenLog::offset);
        logs_ = results;
        if (moved)
            emit changed();
        emit compared();
    });
}

std::vector<RealOverlay> LogSet::overlays() const
{
    std::vector<RealOverlay> found;
    for (const OpenLog& log : logs_) {
        for (const ChannelPair& pair : log.request.pairs) {
            const SignalPtr real = log.log->store->signal(pair.real);
            if (!real)
                continue;
            const QString unit = real->info().unit.isEmpty() ? pair.realUnit : real->info().unit;
            found.push_back(
                {pair.sim, real, log.offset, conversion(unit, "m").value_or(Conversion{}).factor});
        }
    }
    return found;
}

std::vector<Problem> LogSet::problems() const
{
    std::vector<Problem> found;
    for (const OpenLog& log : logs_) {
        for (const std::optional<Problem>& error : {log.loadError, log.comparisonError}) {
            if (error)
                found.push_back(*error);
        }
        if (log.log)
            std::ranges::copy(log.log->warnings, std::back_inserter(found));
        if (log.comparison && !run_.isLive())
            std::ranges::copy(log.comparison->warnings, std::back_inserter(found));
    }
    return found;
}

} // namespace simwright
