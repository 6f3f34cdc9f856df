simwright_add_builtin_plugin(strategy_jacobian_solver KIND strategy TYPE jacobian_solver
    LABEL "Inverse Jacobian" DESCRIPTION "Pseudo-inverse steps within joint limits"
    CONTRACT armlab.solver/1 LINK strategies_solving)
