simwright_add_builtin_plugin(strategy_dh_solver KIND strategy TYPE dh_solver
    LABEL "D-H trust region" DESCRIPTION "Finds a root of the chain's equations by dogleg steps"
    CONTRACT armlab.solver/1 LINK strategies_solving)
