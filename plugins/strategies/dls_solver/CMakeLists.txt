simwright_add_builtin_plugin(strategy_dls_solver KIND strategy TYPE dls_solver
    LABEL "Damped least squares" DESCRIPTION "Short steps that share the motion among all joints"
    CONTRACT armlab.solver/1 LINK strategies_solving)
