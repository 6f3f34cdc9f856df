#include <simwright/Sensor.h>

#include <csignal>
#include <ctime>

#include <unistd.h>

using namespace simwright;

namespace {

/// Has the fault that the environment variable FAULT names. Without one, it reads 1.
class FaultySensor : public Sensor {
public:
    static Schema properties()
    {
        if (fault() == "load")
            std::raise(SIGSEGV);
        return {prop::integer("window", 4, fault() == "help" ? "" : "A number to get wrong.").within(0, 100)};
    }

    explicit FaultySensor(const Settings& settings) : window_(settings.integer("window"))
    {
        if (window_ == 0 && fault() == "refuses")
            throw InputError(settings.problem("window", "it must not be empty"));
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {{.name = "value"}, {.name = fault() == "channel" ? "value" : "other"}};
    }

    void sample(Sample& sample) override
    {
        static int taken = 0;
        ++taken;
        sample.set(0, fault() == "static" ? taken : fault() == "process" ? getpid() : 1);
        if (fault() == "crash" && window_ == 0)
            std::raise(SIGSEGV);
        if (fault() == "throws" && window_ == 100)
            throw std::out_of_range("past the end");
        const double busySeconds = fault() == "hang" && window_ == 100 ? 1e6 : fault() == "slow" ? 0.002 : 0;
        for (const std::clock_t start = std::clock();
             static_cast<double>(std::clock() - start) < busySeconds * CLOCKS_PER_SEC;) {
        }
    }

private:
    static QByteArray fault() { return qgetenv("FAULT"); }

    qint64 window_;
};

} // namespace

SIMWRIGHT_SENSOR(FaultySensor)
