#pragma once

#include <simwright/Channel.h>
#include <simwright/Settings.h>
#include <simwright/World.h>

#include <QVarLengthArray>

namespace simwright {

/// A sensor's "errors" group, without its fault. The sensors of a row share one.
struct ErrorModel {
    enum class Rounding { Nearest, Up, Down };

    /// Throws InputError if the settings contradict each other.
    explicit ErrorModel(const Settings& errors);

    /// A value as it is sent: quantised, then saturated.
    double coded(double value) const;

    double bias;
    double scale;
    double noiseSd;
    double noiseShare;
    double driftSd;
    double outlierShare;
    double outlierMin;
    double outlierMax;
    double dropoutShare;
    double quantum;
    /// 1 / quantum if that is whole, and else 0.
    double stepsPerUnit;
    Rounding rounding;
    double least = -HUGE_VAL;
    double greatest = HUGE_VAL;
    /// What it was made from.
    QJsonObject json;
};

/// Turns a sensor's readings into what its receiver gets. In order: scale, bias, drift, noise, outliers,
/// quantisation, saturation, then the faults and dropout.
class ErrorChain {
public:
    ErrorChain(std::shared_ptr<const ErrorModel> model, std::uint64_t seed, const QString& sensorId);

    /// Call it once, before `apply`.
    void setChannels(const std::vector<ChannelInfo>& channels);

    const ErrorModel& model() const { return *model_; }
    /// The random streams and the drift so far go on.
    void setModel(std::shared_ptr<const ErrorModel> model);
    Fault fault() const { return fault_; }
    void setFault(Fault fault) { fault_ = fault; }
    /// `readings` holds the values of all channels in order.
    void apply(Time time, std::span<double> readings);

private:
    /// One number of a sample.
    struct Element {
        double drift = 0;
        double held = notSent;
        /// The last value that was coded, and what it gave. Most readings repeat, and coding divides twice.
        double uncoded = notSent;
        double coded = notSent;
        bool isDiscrete = false;
    };

    double distort(double reading, Element& element, double driftStep);

    std::shared_ptr<const ErrorModel> model_;
    Fault fault_ = Fault::None;
    bool holdsSample_ = false;
    Time lastTime_{};
    QVarLengthArray<Element, 1> elements_;

    // A stream each, so that turning one error up leaves the draws of the others as they were.
    Random outliers_;
    Random noise_;
    Random walk_;
    Random dropouts_;
};

Fault faultNamed(const QString& name);

} // namespace simwright
