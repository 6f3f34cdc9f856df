simwright_add_builtin_plugin(strategy_least_travel_assigner KIND strategy TYPE least_travel_assigner
    LABEL "Least travel" DESCRIPTION "Matches robots to items for the least empty travel, with swaps until pickup"
    CONTRACT warehouse.assigner/1 LINK strategies_assigning)
