#include "core/run/ErrorChain.h"

#include "core/registry/HostProperties.h"

namespace simwright {
namespace {

double quantised(double value, double quantum)
{
    // Dividing by a whole inverse gives 2.41, where multiplying by 0.01 gives 2.4100000000000001.
    const double inverse = 1 / quantum;
    const double steps = std::round(value / quantum);
    return inverse == std::round(inverse) ? steps / inverse : steps * quantum;
}

} // namespace

Fault faultNamed(const QString& name)
{
    return static_cast<Fault>(faultNames.indexOf(name));
}

ErrorChain::ErrorChain(const Settings& settings, std::uint64_t seed, const QString& sensorId)
    : bias_(settings.number("bias")),
      scale_(settings.number("scale")),
      noiseSd_(settings.number("noise_sd")),
      noiseShare_(settings.number("noise_share")),
      driftSd_(settings.number("drift_sd")),
      outlierShare_(settings.number("outlier_share")),
      outlierMin_(settings.number("outlier_min")),
      outlierMax_(settings.number("outlier_max")),
      dropoutShare_(settings.number("dropout_share")),
      quantum_(settings.number("quantum")),
      fault_(faultNamed(settings.text("fault"))),
      noise_(seed, "noise/" + sensorId),
      walk_(seed, "drift/" + sensorId),
      outliers_(seed, "outliers/" + sensorId),
      dropouts_(seed, "dropouts/" + sensorId)
{
}

double ErrorChain::distort(double reading, double& drift, double driftStep)
{
    if (driftStep > 0)
        drift += walk_.normal(0, driftStep);
    const double noise = noiseSd_ > 0 || noiseShare_ > 0 ? noise_.normal() : 0;
    if (isValue(reading))
        reading = reading * scale_ + bias_ + drift +
                  (noise != 0 ? noise * std::hypot(noiseSd_, noiseShare_ * reading) : 0);
    if (!isNotSent(reading) &&
        (fault_ == Fault::Noise || (outlierShare_ > 0 && outliers_.chance(outlierShare_))))
        reading = outliers_.uniform(outlierMin_, outlierMax_);
    return quantum_ > 0 && isValue(reading) ? quantised(reading, quantum_) : reading;
}

void ErrorChain::apply(Time time, const std::vector<ChannelInfo>& channels, std::span<double> readings)
{
    const double driftStep = driftSd_ * std::sqrt(toSeconds(time - std::exchange(lastTime_, time)));
    drift_.resize(readings.size());
    std::size_t index = 0;
    for (const ChannelInfo& channel : channels) {
        for (int i = 0; i < channel.width; ++i, ++index) {
            if (!channel.discrete)
                readings[index] = distort(readings[index], drift_[index], driftStep);
        }
    }

    if (fault_ == Fault::Stuck && !held_.empty())
        std::ranges::copy(held_, readings.begin());
    else
        held_.assign(readings.begin(), readings.end());

    const bool dropped = dropoutShare_ > 0 && dropouts_.chance(dropoutShare_);
    if (dropped || fault_ == Fault::Dead)
        std::ranges::fill(readings, notSent);
}

} // namespace simwright
