simwright_add_builtin_plugin(strategy_geometric_solver KIND strategy TYPE geometric_solver
    LABEL "Geometric" DESCRIPTION "Exact in one pass by circles and spheres, for joints that turn freely"
    CONTRACT armlab.solver/1 LINK strategies_solving)
