#include "EditTools.h"
#include "ObjectTypes.h"
#include "RigWorld.h"

#include <QJsonDocument>

namespace simwright::rig {
namespace {

constexpr const char* starterScenario = R"({
    "name": "Test bench",
    "duration_s": 20,
    "world": {
        "type": "rig",
        "floor_size": [10, 8],
        "objects": [
            {"id": "room", "type": "wall", "points": [[-4, -3], [4, -3], [4, 3], [-4, 3]], "closed": true},
            {"id": "crate", "type": "box", "position": [2.8, -1.8, 0.4], "size": [1, 0.8, 0.8]},
            {"id": "person", "type": "cylinder", "position": [1, -2, 0.85], "height_m": 1.7,
             "category": "person", "temperature_c": 33,
             "motion": "waypoints", "waypoints": [[1, 2]], "repeat": "back_and_forth"},
            {"id": "default", "type": "mount", "position": [-2, 0, 1]}
        ]
    },
    "sensors": [{"id": "s1", "type": "ultrasonic", "mount": "default"}]
})";

class RigPlugin final : public WorldPlugin {
public:
    Schema properties() const override { return RigWorld::properties(); }
    std::vector<ItemType> objectTypes() const override { return rig::objectTypes(); }
    std::vector<ItemType> commands() const override { return RigWorld::commands(); }
    QJsonObject starter() const override { return QJsonDocument::fromJson(starterScenario).object(); }

    std::unique_ptr<World> create(const Settings& settings, WorldContext& context) const override
    {
        return std::make_unique<RigWorld>(settings, context);
    }

    std::vector<EditTool> editTools(const Settings& /*settings*/) const override { return rig::editTools(); }

    Patch applyTool(const ToolInput& input, const Settings& /*settings*/) const override
    {
        return rig::applyTool(input);
    }
};

} // namespace
} // namespace simwright::rig

SIMWRIGHT_PLUGIN(simwright::rig::RigPlugin)
