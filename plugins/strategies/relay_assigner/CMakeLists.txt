simwright_add_builtin_plugin(strategy_relay_assigner KIND strategy TYPE relay_assigner
    LABEL "Relay" DESCRIPTION "Some robots carry items to a drop area, and the rest carry them on"
    CONTRACT warehouse.assigner/1 LINK strategies_assigning)
