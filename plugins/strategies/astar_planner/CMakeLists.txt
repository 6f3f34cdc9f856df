simwright_add_builtin_plugin(strategy_astar_planner KIND strategy TYPE astar_planner LABEL "A* planner"
    DESCRIPTION "Each robot follows its own shortest route, and waits or goes round when something is in its way"
    CONTRACT warehouse.planner/1 LINK Simwright::Warehouse)
