#pragma once

#include <simwright/Channel.h>
#include <simwright/Settings.h>
#include <simwright/World.h>

#include <QVarLengthArray>

namespace simwright {

/// The standard deviation of a reading's noise.
struct NoiseCurve {
    double floor = 0;
    double share = 0;
    double exponent = 1;

    double at(double reading) const
    {
        return std::hypot(floor, share * (exponent == 1 ? reading : std::pow(std::abs(reading), exponent)));
    }
};

/// The chance that a reading gives no return: a constant, and a logistic rise with range.
struct NoReturnCurve {
    double nearShare = 0;
    double farShare = 0;
    double range = 5;
    double width = 0.5;

    double at(double reading) const
    {
        return nearShare + (1 - nearShare) * farShare / (1 + std::exp((range - reading) / width));
    }
};

/// A sensor's "errors" group, without its fault. The sensors of a row share one.
struct ErrorModel {
    enum class Rounding { Nearest, Up, Down };

    /// Throws InputError if the settings contradict each other.
    explicit ErrorModel(const Settings& errors);

    /// A value as it is sent: quantised, then saturated.
    double coded(double value) const;

    double bias;
    double scale;
    NoiseCurve noise;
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
    /// Whether any of the next three can happen.
    bool missesTargets = false;
    double shortShare;
    double longShare;
    NoReturnCurve noReturns;
    std::vector<Settings> channelRows;
    /// What it was made from.
    QJsonObject json;
};

/// Turns a sensor's readings into what its receiver gets. In order: the errors of single channels, scale,
/// bias, drift, noise, missed targets, outliers, quantisation, saturation, then the faults and dropout.
class ErrorChain {
public:
    ErrorChain(std::shared_ptr<const ErrorModel> model, std::uint64_t seed, const QString& sensorId);

    /// Call it once, before `apply`. Throws InputError if the model names a channel that is not there.
    void setChannels(const std::vector<ChannelInfo>& channels);

    const ErrorModel& model() const { return *model_; }
    /// The random streams and the drift so far go on, and so do the errors of single channels.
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

    /// A row of "channels", for one number of a sample.
    struct OwnErrors {
        qsizetype element = 0;
        double bias = 0;
        double noiseSd = 0;
        double driftSd = 0;
        double drift = 0;
    };

    void addOwnErrors(const Settings& row, const std::vector<ChannelInfo>& channels);
    double missed(double ideal, double hit);
    double distort(double reading, Element& element, double driftStep);

    std::shared_ptr<const ErrorModel> model_;
    Fault fault_ = Fault::None;
    bool holdsSample_ = false;
    Time lastTime_{};
    QVarLengthArray<Element, 1> elements_;
    std::vector<OwnErrors> ownErrors_;

    // A stream each, so that turning one error up leaves the draws of the others as they were.
    Random outliers_;
    Random noise_;
    Random walk_;
    Random dropouts_;
    Random misses_;
};

/// What a row of "channels" calls one number of a channel: "position.x", or "range" if it is the only one.
QString elementName(const ChannelInfo& channel, int element);

Fault faultNamed(const QString& name);

} // namespace simwright
