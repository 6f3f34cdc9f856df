#pragma once

#include <simwright/Strategy.h>
#include <simwright/Text.h>

#include <QJsonDocument>

namespace simwright {

/// A strategy that repeats one list of a League of Robot Runners result file.
template <class Replay>
class ReplayPlugin final : public StrategyPlugin {
public:
    Schema properties() const override { return {prop::file("file", "The result.")}; }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        const QJsonObject result = QJsonDocument::fromJson(readTextFile(settings.text("file"))).object();
        std::vector<QStringList> byRobot;
        for (const auto& robot : result[Replay::key].toArray())
            byRobot.push_back(robot.toString().split(',', Qt::SkipEmptyParts));
        return std::make_unique<Replay>(std::move(byRobot));
    }
};

} // namespace simwright
