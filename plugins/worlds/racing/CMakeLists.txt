simwright_add_contracts(Racing)
simwright_add_subfolders()

simwright_add_builtin_plugin(world_racing KIND world TYPE racing LABEL "Racing"
    DESCRIPTION "Sets up and scores races for drivers that you develop, on its own engine or on TORCS"
    LINK racing_analysis racing_embedded racing_results racing_scenery racing_torcs)
