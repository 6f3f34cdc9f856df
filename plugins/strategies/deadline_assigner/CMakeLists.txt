simwright_add_builtin_plugin(strategy_deadline_assigner KIND strategy TYPE deadline_assigner
    LABEL "Deadline-aware" DESCRIPTION "Matches robots to items by travel time and the slack of their orders"
    CONTRACT warehouse.assigner/1 LINK strategies_assigning)
