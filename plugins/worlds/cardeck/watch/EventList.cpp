#include "EventList.h"

#include "cardeck/site/Names.h"

#include <algorithm>
#include <functional>

namespace simwright::cardeck {
namespace {

enum class EventKind { Passage = 1, Slow, Stop };

struct ListedEvent {
    Time time{};
    EventKind kind{};
};

/// The table reader knows how people save tables and write times. It gives numbers, so the words are coded.
QJsonObject readerOptions(const Settings& replay)
{
    QJsonObject options{{"name_column", "sensor"},
                        {"value", "event"},
                        {"codes", "passage=1, pass=1, vehicle=1, slow=2, stop=3, stopped=3"},
                        {"clock_resets", "sort"}};
    if (!replay.value("event_options").isObject())
        throw InputError(
            replay.problem("event_options", "it must be an object of the table reader's options"));
    const QJsonObject own = replay.value("event_options").toObject();
    for (auto option = own.begin(); option != own.end(); ++option)
        options.insert(option.key(), option.value());
    return options;
}

std::vector<ListedEvent> eventsOf(const Series& series, Time offset, const QString& file,
                                  const QString& sensor)
{
    std::vector<ListedEvent> events;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const double code = series.values(i)[0];
        if (code != 1 && code != 2 && code != 3)
            throw InputError(file,
                             QStringLiteral("%1 at %2 s").arg(sensor).arg(toSeconds(series.time(i) + offset)),
                             "the event must be passage, stop or slow");
        events.push_back({series.time(i) + offset, static_cast<EventKind>(static_cast<int>(code))});
    }
    return events;
}

/// A stop or a slow passage tells more of the passage that was listed last, if that can still be going on.
void addEvents(std::vector<ListedEvent> events, PostId post, Passages& passages)
{
    constexpr Time longestApproach = std::chrono::seconds(15);
    // Rows of one instant come in any order.
    std::ranges::stable_sort(events, {}, [&](const ListedEvent& event) {
        return event.time +
               (event.kind == EventKind::Passage ? Time{} : std::min(passages.tolerance, 10 * cycle));
    });
    std::vector<TruePassage> found;
    for (const auto& [time, kind] : events) {
        const bool addsToLast = kind != EventKind::Passage && !found.empty() &&
                                time - found.back().begin <= longestApproach &&
                                !(kind == EventKind::Stop && found.back().stop);
        TruePassage& passage = addsToLast ? found.back() : found.emplace_back(TruePassage{post, time});
        passage.end = std::max(passage.begin, time);
        if (kind != EventKind::Passage) {
            passage.isSlow = true;
            const Pattern pattern = kind == EventKind::Stop ? Pattern::Stopped : Pattern::Slow;
            passages.knowsPattern.at(static_cast<std::size_t>(pattern)) = true;
        }
        if (kind == EventKind::Stop)
            passage.stop = time;
    }
    std::ranges::stable_sort(found, {}, &TruePassage::begin);
    for (TruePassage& passage : found) {
        if (passage.begin >= -passages.tolerance)
            passages.ended.push_back(passages.add(std::move(passage)));
    }
}

} // namespace

Passages readEventList(const Settings& replay, const LogFeed& feed, Services& services)
{
    const QString file = replay.text("events");
    const std::shared_ptr<const Log> table = services.openLog(file, readerOptions(replay));
    List<PostId, std::vector<ListedEvent>> events(feed.posts().size());
    QStringList names = table->names();
    const bool isAnyLeftOut = names.removeIf([&](const QString& name) { return feed.isLeftOut(name); }) > 0;
    for (const QString& name : names) {
        const std::optional<PostId> post = feed.find(name);
        if (!post) {
            QStringList known;
            for (const Post& each : feed.posts())
                known.append(each.id);
            throw InputError(file, {}, unknownName("sensor", name, known));
        }
        std::ranges::copy(eventsOf(*table->find(name), feed.attached().offset, file, name),
                          std::back_inserter(events[*post]));
    }

    Passages passages(events.size());
    if (isAnyLeftOut && names.isEmpty()) {
        services.warn({file, {}, "none of its sensors takes part in this run, so nothing is scored"});
        return passages;
    }
    passages.tolerance = fromSeconds(replay.number("tolerance_s"));
    passages.knowsPattern = {true, true, false, false};
    const auto isInLog = [&](const ListedEvent& event) {
        return event.time >= feed.begin() - passages.tolerance &&
               event.time <= feed.end() + passages.tolerance;
    };
    if (std::ranges::none_of(events,
                             [&](const auto& listed) { return std::ranges::any_of(listed, isInLog); }))
        throw InputError(file, {},
                         "none of its events lies within the log: write their times as the log does");
    for (const PostId post : events.ids()) {
        passages.knowsPost[post] = !events[post].empty();
        // Nothing can be found where nothing was logged.
        std::erase_if(events[post], std::not_fn(isInLog));
        addEvents(std::move(events[post]), post, passages);
    }
    std::ranges::stable_sort(passages.ended, {}, [&](std::size_t index) { return passages.all[index].end; });
    return passages;
}

} // namespace simwright::cardeck
