simwright_add_builtin_plugin(strategy_neural_solver KIND strategy TYPE neural_solver
    LABEL "Neural network" DESCRIPTION "Trains the joint values as weights, by backpropagation"
    CONTRACT armlab.solver/1 LINK strategies_solving)
