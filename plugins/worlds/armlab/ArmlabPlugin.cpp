#include "ArmlabWorld.h"

#include <armlab/scenery/Obstacles.h>
#include <armlab/targets/RouteTools.h>
#include <armlab/tools/Tools.h>

#include <QJsonDocument>

namespace simwright::armlab {
namespace {

constexpr const char* starterScenario = R"({
    "name": "Arm lab",
    "description": "Run it, and drag the target.",
    "duration_s": 120,
    "world": {
        "type": "armlab",
        "objects": [
            {"id": "j0", "type": "joint", "position": [0, 0, 0]},
            {"id": "j1", "type": "joint", "position": [0.2, 0.4, 0], "parent": "j0"},
            {"id": "j2", "type": "joint", "position": [0.55, 0.55, 0], "parent": "j1"},
            {"id": "j3", "type": "joint", "position": [0.85, 0.45, 0], "parent": "j2"},
            {"id": "target", "type": "target", "position": [0.8, 0, 0]},
            {"id": "block", "type": "box", "position": [1.15, -0.3, 0], "size": [0.3, 0.3, 0.2]}
        ]
    },
    "strategies": [{"id": "lm", "type": "lm_solver", "keep_clear": true}]
})";

template <class Item>
std::vector<Item> operator+(std::vector<Item> first, const std::vector<Item>& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class ArmlabPlugin final : public WorldPlugin {
public:
    Schema properties() const override { return figureProperties() + routeProperties() + labProperties(); }

    std::vector<ItemType> objectTypes() const override
    {
        return std::vector{jointType()} + routeTypes() + obstacleTypes();
    }

    std::vector<ItemType> commands() const override { return labCommands(); }
    QJsonObject starter() const override { return QJsonDocument::fromJson(starterScenario).object(); }
    QStringList contracts() const override { return {Solver::contract()}; }
    std::vector<ChartSpec> defaultCharts() const override { return scoreCharts(); }

    std::unique_ptr<World> create(const Settings& settings, WorldContext& context) const override
    {
        return std::make_unique<ArmlabWorld>(settings, context);
    }

    std::vector<EditTool> editTools(const Settings& settings) const override
    {
        return figureTools(settings) + routeTools();
    }

    Patch applyTool(const ToolInput& input, const Settings& settings) const override
    {
        return routeTypeNames.contains(input.tool) ? applyRouteTool(input, settings)
                                                   : applyFigureTool(input, settings);
    }
};

} // namespace
} // namespace simwright::armlab

SIMWRIGHT_PLUGIN(simwright::armlab::ArmlabPlugin)
