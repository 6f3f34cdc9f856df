simwright_add_tests(test_armlab_figures LINK test_host armlab_scenery armlab_tools
    NEEDS simwright-cli importer_dh_table importer_urdf strategy_lm_solver world_armlab)
