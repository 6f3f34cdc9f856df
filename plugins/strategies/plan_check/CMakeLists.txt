simwright_add_builtin_plugin(strategy_plan_check KIND strategy TYPE plan_check LABEL "Plan check"
    DESCRIPTION "Raises an alert where the sensors disagree with the cargo plan"
    CONTRACT cardeck.controller/1 LINK Simwright::Cardeck)
