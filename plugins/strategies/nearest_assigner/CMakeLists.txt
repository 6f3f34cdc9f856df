simwright_add_builtin_plugin(strategy_nearest_assigner KIND strategy TYPE nearest_assigner
    LABEL "Nearest" DESCRIPTION "Each free robot takes the item nearest to it"
    CONTRACT warehouse.assigner/1 LINK strategies_assigning)
