simwright_add_builtin_plugin(strategy_cargo_planner KIND strategy TYPE cargo_planner LABEL "Cargo planner"
    DESCRIPTION "Gives each vehicle a lane that it fits in, in an order that keeps the ship level"
    CONTRACT cardeck.planner/1 LINK Simwright::Cardeck)
