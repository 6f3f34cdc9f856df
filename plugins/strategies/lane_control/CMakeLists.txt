simwright_add_builtin_plugin(strategy_lane_control KIND strategy TYPE lane_control LABEL "Lane control"
    DESCRIPTION "Works the lights, signs, LEDs and ramps to carry out the cargo plan, and to unload"
    CONTRACT cardeck.controller/1 LINK Simwright::Cardeck)
