simwright_add_builtin_plugin(strategy_program_planner KIND strategy TYPE program_planner
    LABEL "Planner program" DESCRIPTION "Your own planner, in Python or any language that reads and writes JSON Lines"
    CONTRACT warehouse.planner/1 LINK strategies_program)
