simwright_add_builtin_plugin(strategy_simple_driver KIND strategy TYPE simple_driver
    LABEL "SimpleDriver" DESCRIPTION "Keeps to the middle of the road, and slows for bends by three rays"
    CONTRACT racing.driver/1 LINK Simwright::Racing)
