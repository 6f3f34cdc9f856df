simwright_add_builtin_plugin(strategy_ccd_solver KIND strategy TYPE ccd_solver
    LABEL "CCD" DESCRIPTION "Turns one joint at a time towards the target"
    CONTRACT armlab.solver/1 LINK strategies_solving)
