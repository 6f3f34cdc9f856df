add_subdirectory(traffic)
simwright_add_builtin_plugin(strategy_fleet_planner KIND strategy TYPE fleet_planner LABEL "Fleet planner"
    DESCRIPTION "Reserves each robot's next steps, so that no two collide, in fleets of up to ten thousand"
    CONTRACT warehouse.planner/1 LINK fleet_traffic)
