#include "core/record/ItemStates.h"

namespace simwright {

QString pathOf(const QString& item)
{
    const qsizetype mark = item.indexOf('#');
    return mark < 0 ? item : item.left(mark);
}

QString partName(const QString& item)
{
    const qsizetype mark = item.indexOf('#');
    return mark < 0 ? QString() : item.mid(mark + 1);
}

bool namesStates(const ChannelInfo& channel)
{
    return !channel.states.empty() && channel.width == 1;
}

const ChannelState* stateOf(const ChannelInfo& channel, double value)
{
    const bool isState = value >= 0 && value < static_cast<double>(channel.states.size());
    return isState ? &channel.states[static_cast<std::size_t>(value)] : nullptr;
}

const ChannelState* stateAt(const Signal& signal, Time time)
{
    const std::size_t count = signal.countUpTo(time);
    return count > 0 ? stateOf(signal.info(), signal.value(count - 1)) : nullptr;
}

bool ItemStates::catchUp(const SignalStore& store)
{
    const qsizetype known = channels_.size();
    for (const SignalPtr& signal : store.after(seen_)) {
        ++seen_;
        const ChannelInfo& info = signal->info();
        if (namesStates(info) && !info.item.isEmpty() && !channels_.contains(info.item))
            channels_.insert(info.item, signal);
    }
    return channels_.size() > known;
}

const Signal* ItemStates::channelOf(const QString& item) const
{
    const SignalPtr own = channels_.value(item);
    return own || channels_.isEmpty() ? own.get() : channels_.value(pathOf(item)).get();
}

} // namespace simwright
