simwright_add_builtin_plugin(strategy_fabrik_solver KIND strategy TYPE fabrik_solver
    LABEL "FABRIK" DESCRIPTION "Pulls the chain to the target and back to its root"
    CONTRACT armlab.solver/1 LINK strategies_solving)
