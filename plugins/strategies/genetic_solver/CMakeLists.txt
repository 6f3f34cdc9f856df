simwright_add_builtin_plugin(strategy_genetic_solver KIND strategy TYPE genetic_solver
    LABEL "Genetic" DESCRIPTION "A genetic search, refined by Jacobian steps"
    CONTRACT armlab.solver/1 LINK strategies_solving)
