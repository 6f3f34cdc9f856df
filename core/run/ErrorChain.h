#pragma once

#include <simwright/Channel.h>
#include <simwright/Settings.h>
#include <simwright/World.h>

namespace simwright {

/// Turns a sensor's readings into what its receiver gets. In order: scale, bias, drift, noise, outliers,
/// quantisation, then the faults and dropout.
class ErrorChain {
public:
    /// `settings` is a sensor's "errors" group.
    ErrorChain(const Settings& settings, std::uint64_t seed, const QString& sensorId);

    void setFault(Fault fault) { fault_ = fault; }
    /// `readings` holds the values of all `channels` in order.
    void apply(Time time, const std::vector<ChannelInfo>& channels, std::span<double> readings);

private:
    double distort(double reading, double& drift, double driftStep);

    double bias_;
    double scale_;
    double noiseSd_;
    double noiseShare_;
    double driftSd_;
    double outlierShare_;
    double outlierMin_;
    double outlierMax_;
    double dropoutShare_;
    double quantum_;
    Fault fault_;

    // A stream each, so that turning one error up leaves the draws of the others as they were.
    Random noise_;
    Random walk_;
    Random outliers_;
    Random dropouts_;

    std::vector<double> drift_;
    std::vector<double> held_;
    Time lastTime_{};
};

Fault faultNamed(const QString& name);

} // namespace simwright
