simwright_add_tests(test_warehouse_search LINK test_host Simwright::Warehouse
    NEEDS strategy_astar_planner strategy_one_shot_planner)
