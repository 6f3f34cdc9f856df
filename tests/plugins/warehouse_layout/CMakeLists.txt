simwright_add_tests(test_warehouse_layout LINK test_host warehouse_scenery warehouse_tools
    NEEDS world_warehouse importer_ros_map simwright-cli strategy_astar_planner strategy_fleet_planner
          strategy_nearest_assigner)
