simwright_add_builtin_plugin(strategy_adaptive_solver KIND strategy TYPE adaptive_solver
    LABEL "Adaptive control" DESCRIPTION "Learns how the joints move the effector, with no Jacobian"
    CONTRACT armlab.solver/1 LINK strategies_solving)
