#include "clients/racing/Guests.h"

#include <simwright/PluginEntry.h>

namespace simwright::racing {
namespace {

thread_local Guests* invited = nullptr;

class GuestDriver final : public Driver {
public:
    explicit GuestDriver(Guest& guest) : guest_(guest) {}

    SensorSetup begin(const Briefing& briefing) override { return guest_.driver->begin(briefing); }
    void sense(const Sensors& sensors) override { guest_.driver->sense(sensors); }
    Action drive(const Sensors& sensors) override { return guest_.driver->drive(sensors); }
    void leave(const Sensors& last) override { guest_.driver->leave(last); }

    void end(const Result& result, bool isLast) override
    {
        guest_.result = result;
        guest_.driver->end(result, isLast);
    }

private:
    Guest& guest_;
};

class GuestPlugin final : public StrategyPlugin {
public:
    Schema properties() const override { return {}; }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        if (!invited || !invited->contains(settings.text("id")))
            throw InputError(settings.problem("type", "the program gave no driver for this car"));
        return std::make_unique<GuestDriver>(invited->at(settings.text("id")));
    }
};

} // namespace

class GuestEntry : public QObject, public PluginEntry {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "org.simwright.Plugin/1" FILE "guest_driver.json")
    Q_INTERFACES(simwright::PluginEntry)

public:
    std::unique_ptr<Plugin> create() override { return std::make_unique<GuestPlugin>(); }
};

Invitation::Invitation(Guests& guests)
{
    invited = &guests;
}

Invitation::~Invitation()
{
    invited = nullptr;
}

} // namespace simwright::racing

#include "Guests.moc"
