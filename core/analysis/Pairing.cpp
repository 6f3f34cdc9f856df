#include "core/analysis/Pairing.h"

#include "core/analysis/ChannelLookup.h"

#include <algorithm>

namespace simwright::analysis {
namespace {

bool isPlace(const ChannelInfo& channel)
{
    return channel.meaning == Meaning::Position || channel.meaning == Meaning::PlanarPose;
}

int coordinatesOf(const ChannelInfo& channel)
{
    return std::min(channel.width, channel.meaning == Meaning::PlanarPose ? 2 : 3);
}

SignalPtr channelOf(const SignalStore& store, const QString& name, const QString& file, const QString& side)
{
    if (SignalPtr signal = lookUpChannel(store, name))
        return signal;
    constexpr qsizetype mostListed = 40;
    const QStringList names = store.names();
    QString known = names.isEmpty() ? "there are none" : "there are: " + names.mid(0, mostListed).join(", ");
    if (names.size() > mostListed)
        known += QStringLiteral(" and %1 more").arg(names.size() - mostListed);
    throw InputError(file, {}, QStringLiteral("no %1 channel is called '%2'; %3").arg(side, name, known));
}

} // namespace

bool hasScanLayout(const ChannelInfo& channel)
{
    return channel.meaning == Meaning::Scan && channel.scan.angleStep != 0 &&
           !channel.scan.elevations.empty();
}

std::optional<PairKind> kindOfPair(const ChannelInfo& real, const ChannelInfo& sim)
{
    const bool sameWidth = real.width == sim.width;
    if (hasScanLayout(real) || hasScanLayout(sim)) {
        if (sameWidth || (hasScanLayout(real) && hasScanLayout(sim)))
            return PairKind::Scan;
    } else if ((isPlace(real) || isPlace(sim)) && std::min(real.width, sim.width) >= 2) {
        if ((isPlace(real) || real.width <= 3) && (isPlace(sim) || sim.width <= 3))
            return PairKind::Path;
    }
    return sameWidth ? std::optional(PairKind::Series) : std::nullopt;
}

int Pairing::width() const
{
    return kind == PairKind::Path ? std::min(coordinatesOf(real.info()), coordinatesOf(sim.info()))
                                  : real.info().width;
}

double Pairing::turn() const
{
    const auto fromRadians = conversion("rad", unit);
    return fromRadians && kind == PairKind::Series ? (*fromRadians)(2 * pi) : 0;
}

double Pairing::metresPerUnit() const
{
    return conversion(unit, "m").value_or(Conversion{}).factor;
}

std::optional<TimeSpan> Pairing::sharedTime() const
{
    const auto a = real.span();
    const auto b = sim.span();
    if (!a || !b || a->start > b->end + timeSlack || b->start > a->end + timeSlack)
        return std::nullopt;
    return TimeSpan{std::max(a->start, b->start) - timeSlack, std::min(a->end, b->end) + timeSlack};
}

Pairing resolvePair(const ChannelPair& pair, const SignalStore& real, const SignalStore& sim,
                    const ComparisonRequest& request, std::vector<Problem>& warnings)
{
    const SignalPtr realSignal = channelOf(real, pair.real, request.realFile, "real");
    const SignalPtr simSignal = channelOf(sim, pair.sim, request.simFile, "simulated");
    const ChannelInfo& realInfo = realSignal->info();
    const ChannelInfo& simInfo = simSignal->info();

    const auto kind = kindOfPair(realInfo, simInfo);
    if (!kind) {
        throw InputError(request.realFile, pair.real,
                         QStringLiteral("its samples have a width of %1, but those of '%3' have %2")
                             .arg(realInfo.width)
                             .arg(simInfo.width)
                             .arg(pair.sim));
    }

    const QString realUnit = realInfo.unit.isEmpty() ? pair.realUnit : realInfo.unit;
    const QString unit = simInfo.unit.isEmpty() ? realUnit : simInfo.unit;
    const auto assume = [&](const QString& file, const QString& channel, const QString& other) {
        warnings.push_back(
            {file, channel,
             QStringLiteral("it has no unit, so it is taken to be in %1, like '%2'").arg(unit, other),
             Severity::Warning});
    };
    if (realUnit.isEmpty() && !unit.isEmpty())
        assume(request.realFile, pair.real, pair.sim);
    else if (simInfo.unit.isEmpty() && !realInfo.unit.isEmpty())
        assume(request.simFile, pair.sim, pair.real);

    const auto toSimUnit = conversion(realUnit.isEmpty() ? unit : realUnit, unit);
    if (!toSimUnit) {
        throw InputError(request.realFile, pair.real,
                         QStringLiteral("its unit, %1, cannot be converted to %2, the unit of '%3'")
                             .arg(realUnit, unit, pair.sim));
    }
    return {pair, *kind, unit, Track(realSignal, *toSimUnit), Track(simSignal)};
}

} // namespace simwright::analysis
