simwright_add_builtin_plugin(importer_moving_ai_scen KIND importer TYPE moving_ai_scen LABEL "Moving AI scenario"
    DESCRIPTION "Runs a .scen file as a one-shot problem, with one goal for each robot"
    LINK warehouse_benchmark)
