#include "LogFeed.h"

#include "PostBank.h"
#include "cardeck/site/Layout.h"
#include "cardeck/site/Names.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace simwright::cardeck {
namespace {

/// What may follow a sensor's name in that of its channel.
constexpr std::array channelEndings{"", ".range", "_range", ".distance", "_distance", ".code", "_code"};

AttachedLog logOf(const Settings& replay, RunContext& context)
{
    std::optional<AttachedLog> log = context.attachedLog(replay.text("log"));
    if (!log)
        throw InputError(replay.problem("log", "the scenario has no log '" + replay.text("log") + "'"));
    return std::move(*log);
}

bool isSame(const QString& a, const QString& b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

Post formerPost(const Settings& object, const Site& site)
{
    const Vec3 floor{0, 0, site.decks[deckOf(object, site)].floorZ};
    std::optional<Post> post = placePost(site, floor + object.vector("position"), {0, 0, -1});
    if (!post || !post->over)
        throw InputError(object.problem("position", "it hangs over no lane"));
    post->id = object.text("id");
    post->item = object.path();
    return *post;
}

} // namespace

LogFeed::LogFeed(const Settings& world, const Site& site, Posts posts, bool addsFormerPosts,
                 RunContext& context)
    : replay_(world.group("replay")),
      attached_(logOf(replay_, context)),
      posts_(std::move(posts)),
      channels_(posts_.size())
{
    pairObjects(world, site, addsFormerPosts, context.services());
    pairNames();
    if (addsFormerPosts)
        keepPaired();
    QStringList silent;
    for (const PostId post : posts_.ids()) {
        if (channels_[post].series)
            survey(post, context.services());
        else
            silent.append(posts_[post].id);
    }
    if (begin_ > end_) {
        const QStringList names = attached_.log->names();
        throw InputError(replay_.problem(
            "log", "none of its channels (" + names.mid(0, 8).join(", ") + (names.size() > 8 ? ", ..." : "") +
                       ") has the name of a sensor that looks down on a deck: add logged_sensor objects"));
    }
    if (!silent.isEmpty())
        context.services().warn(
            replay_.problem("log", "it has no channel for " + silent.mid(0, 8).join(", ") +
                                       (silent.size() > 8 ? ", ..." : "") +
                                       ". To pair a channel of another name, add a logged_sensor object"));
}

LogFeed::Channel LogFeed::channelOf(const QString& name, const Settings& owner, const QString& unit) const
{
    Channel channel{attached_.log->find(name), name};
    if (!channel.series)
        throw InputError(owner.problem("channel", unknownName("channel", name, attached_.log->names())));
    const ChannelInfo& info = channel.series->info();
    if (info.width != 1)
        throw InputError(attached_.file, name, "a sensor's channel must have one number in each sample");
    if (unit == "code") {
        channel.coding = Coding::SixBit;
    } else if (unit == "presence" || (unit == "auto" && info.meaning == Meaning::Presence)) {
        channel.coding = Coding::Presence;
    } else if (const auto toMetres = conversion(unit == "auto" ? info.unit : unit, "m")) {
        channel.toMetres = *toMetres;
    } else {
        throw InputError(owner.problem(
            "unit", "the channel '" + name + "' has no unit of length: choose m, cm, mm, code or presence"));
    }
    return channel;
}

void LogFeed::pairObjects(const Settings& world, const Site& site, bool addsFormerPosts, Services& services)
{
    for (const Settings& object : objectsOf(world, "logged_sensor")) {
        const bool isFormer = object.text("sensor").isEmpty();
        if (isFormer && !addsFormerPosts)
            continue;
        // It may only be disabled, as while a layout is thinned.
        if (!isFormer && !findNamed(posts_, object.text("sensor"))) {
            absentSensors_.append(object.text("sensor"));
            services.warn(object.problem("sensor", "no sensor of this name looks down on a deck in this run, "
                                                   "so its channel is left out"));
            continue;
        }
        const PostId post =
            isFormer ? posts_.add(formerPost(object, site)) : namedBy(object, "sensor", posts_, "sensor");
        channels_.resize(posts_.size());
        if (channels_[post].series)
            throw InputError(object.problem("sensor", "another logged sensor stands for it already"));
        const QString unit = object.text("unit") == "auto" ? replay_.text("unit") : object.text("unit");
        channels_[post] =
            channelOf(object.text(object.text("channel").isEmpty() ? "id" : "channel"), object, unit);
    }
}

void LogFeed::pairNames()
{
    QSet<QString> taken;
    for (const Channel& channel : channels_)
        taken.insert(channel.name);
    QHash<QString, QString> free;
    for (const QString& name : attached_.log->names()) {
        if (!taken.contains(name))
            free.insert(name.toLower(), name);
    }
    for (const PostId post : posts_.ids()) {
        for (const char* ending : channelEndings) {
            const auto found = free.constFind(posts_[post].id.toLower() + ending);
            if (!channels_[post].series && found != free.constEnd())
                channels_[post] = channelOf(*found, replay_, replay_.text("unit"));
        }
    }
}

void LogFeed::keepPaired()
{
    Posts posts;
    for (const PostId post : posts_.ids()) {
        if (channels_[post].series)
            posts.add(posts_[post]);
    }
    posts_ = std::move(posts);
    std::erase_if(channels_, [](const Channel& channel) { return !channel.series; });
}

/// Finds the channel's span, and catches a wrong unit or height, which would otherwise just find nothing.
void LogFeed::survey(PostId post, Services& services)
{
    const Channel& channel = channels_[post];
    const Series& series = *channel.series;
    Post& place = posts_[post];
    place.isPresenceOnly = channel.coding == Coding::Presence;
    if (series.size() == 0)
        return;
    begin_ = std::min(begin_, series.time(0) + attached_.offset);
    end_ = std::max(end_, series.time(series.size() - 1) + attached_.offset);

    std::size_t values = 0;
    std::size_t floors = 0;
    for (std::size_t i = 0; i < series.size(); ++i) {
        const double reading = series.values(i)[0];
        if (!isValue(reading))
            continue;
        if (channel.coding == Coding::SixBit &&
            (reading < 0 || reading > 63 || reading != std::floor(reading)))
            throw InputError(attached_.file, channel.name,
                             QStringLiteral("%1 at %2 s is not a 6-bit code")
                                 .arg(reading)
                                 .arg(toSeconds(series.time(i) + attached_.offset)));
        ++values;
        floors += std::abs(rangeAt(post, i) - place.height) <= std::max(0.3, 0.12 * place.height) ? 1 : 0;
    }
    if (floors * 100 < values)
        services.warn(
            {attached_.file, channel.name,
             QStringLiteral("it hardly ever reads the %1 m from %2 to the floor: check its unit and the "
                            "sensor's height")
                 .arg(place.height)
                 .arg(place.id)});
}

double LogFeed::rangeAt(PostId post, std::size_t index) const
{
    const Channel& channel = channels_[post];
    const double reading = channel.series->values(index)[0];
    if (channel.coding == Coding::Presence)
        return presenceRange(reading, posts_[post].height);
    return channel.coding == Coding::SixBit ? 0.15 + 0.1 * reading : channel.toMetres(reading);
}

std::optional<PostId> LogFeed::find(const QString& name) const
{
    for (const PostId post : posts_.ids()) {
        if (isSame(posts_[post].id, name) || isSame(channels_[post].name, name))
            return post;
    }
    return std::nullopt;
}

bool LogFeed::isLeftOut(const QString& name) const
{
    const QStringList channels = attached_.log->names();
    const auto isLogged = [&](const char* ending) {
        return channels.contains(name + ending, Qt::CaseInsensitive);
    };
    return !find(name) && (absentSensors_.contains(name, Qt::CaseInsensitive) ||
                           std::ranges::any_of(channelEndings, isLogged));
}

Time LogFeed::nextTime() const
{
    Time first = Time::max();
    for (const Channel& channel : channels_) {
        if (channel.series && channel.next < channel.series->size())
            first = std::min(first, channel.series->time(channel.next) + attached_.offset);
    }
    return first;
}

void LogFeed::read(Time now, List<PostId, double>& ranges)
{
    const Time logNow = now - attached_.offset;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        const auto post = static_cast<PostId>(i);
        Channel& channel = channels_[post];
        ranges[post] = notSent;
        const auto hasCome = [&](std::size_t index, Time by) {
            return channel.series && index < channel.series->size() && channel.series->time(index) <= by;
        };
        // Where uneven stamps put two readings in one cycle, the second waits for the next and is not lost.
        while (hasCome(channel.next + 1, logNow) && hasCome(channel.next, logNow - cycle * 3 / 2))
            ++channel.next;
        while (isNotSent(ranges[post]) && hasCome(channel.next, logNow))
            ranges[post] = rangeAt(post, channel.next++);
    }
}

} // namespace simwright::cardeck
