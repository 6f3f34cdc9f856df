#include "core/run/Links.h"

namespace simwright {

class Links::Host final : public LinkHost {
public:
    Host(Links& links, LinkedStrategy strategy) : links_(links), strategy_(std::move(strategy)) {}

    ~Host() override
    {
        try {
            close();
        } catch (const std::exception&) {
            // Whatever cut the run short is the error to report.
        }
    }

    bool open()
    {
        return isOpen_ = strategy_.plugin->guarded([this] { return strategy_.link->open(*this); });
    }

    Pace exchange() const
    {
        return strategy_.plugin->guarded([this] { return strategy_.link->exchange(); });
    }

    void close()
    {
        if (std::exchange(isOpen_, false))
            strategy_.plugin->guarded([this] { strategy_.link->close(); });
    }

    bool isLive() const override { return links_.isLive_; }
    bool isPaused() const override { return links_.isPaused_; }
    bool isOver() const override { return links_.simulation_.isOver(); }
    Time duration() const override { return links_.simulation_.duration(); }
    void command(const QJsonObject& command) override { links_.simulation_.command(command); }
    QJsonObject checked(const QJsonObject& command) const override
    {
        return links_.simulation_.checked(command).json();
    }
    void announce(const QString& text) override { links_.announcements_.append(strategy_.id + ": " + text); }
    void wake() override { links_.wake_(); }

private:
    Links& links_;
    LinkedStrategy strategy_;
    bool isOpen_ = false;
};

Links::Links(Simulation& simulation, bool isLive, std::function<void()> wake)
    : simulation_(simulation), isLive_(isLive), wake_(std::move(wake))
{
    for (const LinkedStrategy& strategy : simulation.links()) {
        strategy.plugin->guarded([&] { strategy.link->checkReady(); });
        if (auto host = std::make_unique<Host>(*this, strategy); host->open())
            open_.push_back(std::move(host));
    }
}

Links::~Links() = default;

Pace Links::exchange(bool isPaused)
{
    isPaused_ = isPaused;
    Pace pace = Pace::Free;
    for (const auto& host : open_)
        pace = std::max(pace, host->exchange());
    return pace;
}

void Links::close()
{
    for (const auto& host : open_)
        host->close();
    open_.clear();
}

} // namespace simwright
