simwright_add_builtin_plugin(strategy_program_assigner KIND strategy TYPE program_assigner
    LABEL "Assigner program" DESCRIPTION "Your own assigner, in Python or any language that reads and writes JSON Lines"
    CONTRACT warehouse.assigner/1 LINK strategies_program)
