#include "app/workbench/charts/Channels.h"

#include "app/workbench/model/Workspace.h"
#include "core/scenario/SensorRows.h"

#include <QRegularExpression>

namespace simwright {

namespace {

/// QCollator cannot sort numbers in the C locale.
QString naturalKey(const QString& name)
{
    constexpr int digits = 20;
    QString key;
    for (qsizetype start = 0, end = 0; start < name.size(); start = end) {
        while (end < name.size() && name[end].isDigit() == name[start].isDigit())
            ++end;
        const QString part = name.sliced(start, end - start);
        key += name[start].isDigit() ? part.rightJustified(digits, '0') : part;
    }
    return key;
}

/// The slash that starts a topic's name also parts it from the log's, unless two channels would then be one.
QString listedName(const SignalStore& store, const QString& prefix, const QString& name)
{
    const bool sharesSlash = prefix.endsWith('/') && name.startsWith('/') && !store.signal(name.sliced(1));
    return prefix + (sharesSlash ? name.sliced(1) : name);
}

} // namespace

Channels::Channels(const Workspace& workspace)
{
    const RunController& run = workspace.run;
    if (run.record())
        add(run.record(), Channel::Origin::Run);
    if (const auto& preview = workspace.stage.preview().record; preview && (!run.record() || run.isStale()))
        add(preview, Channel::Origin::Preview);
    if (run.pinned() && run.pinned() != run.record()) {
        for (Channel& channel : all_) {
            channel.pinned = run.pinned()->store().signal(channel.name());
            channel.pinnedRecord = run.pinned();
        }
    }

    for (const OpenLog& log : workspace.logs.all()) {
        if (!log.log)
            continue;
        const QString prefix = log.id + '/';
        add(*log.log->store, Channel::Origin::Log, prefix, log.offset);
        for (const ChannelPair& pair : log.request.pairs) {
            const QString realName = listedName(*log.log->store, prefix, pair.real);
            if (!find(realName) || !find(pair.sim))
                continue;
            Channel& real = all_[indices_[realName]];
            Channel& sim = all_[indices_[pair.sim]];
            if (real.unit.isEmpty())
                real.unit = pair.realUnit.isEmpty() ? sim.unit : pair.realUnit;
            sim.partners.append(real.name());
        }
    }
}

void Channels::add(const SignalStore& store, Channel::Origin origin, const QString& prefix, Time offset)
{
    for (const SignalPtr& signal : store.all()) {
        const QString name = listedName(store, prefix, signal->info().name);
        if (indices_.contains(name))
            continue;
        indices_.insert(name, all_.size());
        all_.push_back({{name, signal, offset}, origin, signal->info().unit});
    }
}

void Channels::add(const std::shared_ptr<const RunRecord>& record, Channel::Origin origin)
{
    const std::size_t known = all_.size();
    add(record->store(), origin);
    for (Channel& channel : std::span(all_).subspan(known)) {
        channel.placed.record = record;
        channel.item = channel.info().item;
        channel.entry = pathOf(channel.item);
        channel.isMain = !channel.item.isEmpty() && namesStates(channel.info());
    }
    record->read([&](const Catalog& catalog) {
        for (const SensorTrack& sensor : catalog.sensors) {
            const QString entry = entryPath(sensor.item);
            for (const QString& name : sensor.channels) {
                for (const QString& stored : {name, name + truthSuffix}) {
                    const auto found = indices_.constFind(stored);
                    if (found == indices_.constEnd() || all_[*found].origin != origin)
                        continue;
                    Channel& channel = all_[*found];
                    channel.sensor = sensor.id;
                    channel.item = sensor.item;
                    channel.entry = entry;
                    channel.place = {sensor.mount.body, sensor.mount.offset * sensor.pose.position};
                    channel.isMain = stored == sensor.channels.first();
                }
            }
        }
    });
}

const Channel* Channels::find(const QString& name) const
{
    const auto found = indices_.constFind(name);
    return found == indices_.constEnd() ? nullptr : &all_[*found];
}

std::vector<const Channel*> Channels::matching(const QString& pattern) const
{
    if (const Channel* exact = find(pattern))
        return {exact};
    const QRegularExpression expression(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(pattern).replace("\\*", ".*")));
    const QString start = pattern.section('*', 0, 0);
    std::vector<const Channel*> found;
    for (const Channel& channel : all_) {
        if (channel.name().startsWith(start) &&
            channel.name().endsWith(truthSuffix) == pattern.endsWith(truthSuffix) &&
            expression.match(channel.name()).hasMatch())
            found.push_back(&channel);
    }
    return found;
}

std::vector<const Channel*> Channels::matching(const QStringList& patterns) const
{
    std::vector<const Channel*> found;
    QSet<const Channel*> seen;
    for (const QString& pattern : patterns) {
        for (const Channel* channel : matching(pattern)) {
            if (!seen.contains(channel))
                found.push_back(channel);
            seen.insert(channel);
        }
    }
    return found;
}

void sortByName(std::vector<const Channel*>& channels)
{
    std::vector<std::pair<QString, const Channel*>> keyed;
    keyed.reserve(channels.size());
    for (const Channel* channel : channels)
        keyed.emplace_back(naturalKey(channel->name()), channel);
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, channels.begin(), [](const auto& entry) { return entry.second; });
}

} // namespace simwright
