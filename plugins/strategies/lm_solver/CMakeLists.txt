simwright_add_builtin_plugin(strategy_lm_solver KIND strategy TYPE lm_solver
    LABEL "Levenberg-Marquardt" DESCRIPTION "Fast, for the full pose and within limits: the one for real arms"
    CONTRACT armlab.solver/1 LINK strategies_solving)
