simwright_add_builtin_plugin(strategy_scr_client KIND strategy TYPE scr_client LABEL "SCR client"
    DESCRIPTION "Lets an outside program drive over the Simulated Car Racing protocol"
    CONTRACT racing.driver/1 LINK Simwright::Racing racing_scr)
